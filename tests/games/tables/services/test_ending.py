from functools import partial

import pytest

from games.tables import services
from games.tables.domain.clock import Clock
from games.tables.domain.errors import NotSeated
from games.tables.models import Status
from games.tables.models.terms import ME, OPEN
from ratings.models import Career, Game, Pool, Result
from tests.games.tables.tables import (
    after_one_deal,
    finish,
    fresh,
    leave,
    near_the_end,
    open_table,
    play_out,
    race,
    table_of,
    wait,
)


def places(table):
    return [seat.place for seat in fresh(table).roster]


def test_a_win_from_the_barrel_places_everyone_by_score(table):
    table = finish(table, winner=1)

    assert (table.status, table.due_at) == (Status.FINISHED, None)
    assert [(seat.score, seat.place) for seat in table.roster] == [(80, 3), (1001, 1), (180, 2)]


def test_the_result_tallies_what_each_player_did(table, anna, boris):
    finish(table)

    figures = Result.objects.values_list("deals", "contracts_made", "contract_total", "marriages", "barrels")
    assert figures.get(user=anna) == (6, 4, 300 + 300 + 300 + 121, 8, 1)
    assert figures.get(user=boris) == (6, 1, 300, 2, 0)
    # Nobody gets a bolt while the barrel is played.
    assert Result.objects.get(user=boris).bolts == 4


def test_a_leaver_is_last_even_if_the_computer_wins_for_them(table, anna):
    table = play_out(leave(near_the_end(table), anna))

    assert table.game.scores == (1001, 180, 80)
    assert places(table) == [3, 1, 2]
    assert not Result.objects.get(user=anna).won


def test_an_earlier_leaver_is_below_a_later_one(table, anna, boris):
    assert places(play_out(leave(near_the_end(table), anna, boris))) == [3, 2, 1]


def test_the_last_to_leave_ends_the_game_below_the_computer_and_above_earlier_leavers(anna, boris):
    table = open_table(anna, [ME, OPEN, "easy"])
    services.take_seat(table_id=table.pk, user=boris)

    table = leave(after_one_deal(table), anna, boris)

    assert (table.status, places(table)) == (Status.FINISHED, [3, 2, 1])


def test_a_game_that_all_leave_before_a_scored_deal_is_called_off_unrated(people):
    table = leave(table_of(people[:3], is_rated=True), *people[:3])

    assert (table.status, places(table)) == (Status.CANCELLED, [None] * 3)
    assert not Game.objects.exists()


def test_a_table_whose_players_all_vanish_ends_by_itself(public_table):
    table = after_one_deal(public_table)

    for _ in range(20):
        table = wait(table, minutes=5)

    assert table.status == Status.FINISHED
    assert sorted(places(table)) == [1, 2, 3]


def test_nobody_leaves_twice_or_leaves_a_finished_game(table, anna, boris):
    leave(near_the_end(table), boris)
    with pytest.raises(NotSeated):
        leave(table, boris)

    assert leave(play_out(table), anna).state.leavers == [1]


def test_a_rated_game_moves_the_ratings_and_a_casual_one_does_not(people):
    assert [seat.rating_change for seat in finish(table_of(people[:3])).roster] == [None] * 3

    first, _second, last = finish(table_of(people[:3], is_rated=True)).roster

    assert first.rating_change > 0 > last.rating_change
    assert Career.objects.get(user=first.user).shown.value == 1500 + first.rating_change


def test_the_plates_show_the_new_ratings_after_a_rated_game(people):
    table = finish(table_of(people[:3], is_rated=True))

    assert [seat.state.shown_rating for seat in table.roster] == ["1510?", "1503?", "1487?"]


def test_full_short_slow_and_solo_games_are_rated_apart(people, anna):
    finish(table_of(people[:3], is_rated=True))
    finish(table_of(people[:3], {"deal_limit": 6}, is_rated=True))
    finish(table_of(people[:3], {"deal_limit": 6}, is_rated=True, clock=Clock.parse("1d")))
    finish(open_table(anna, [ME, "easy", "medium"], is_rated=True))

    assert dict(anna.careers.values_list("pool", "rated_games")) == dict.fromkeys(Pool.values, 1)


def test_the_fourth_game_of_a_day_among_the_same_people_moves_no_rating(people):
    changes = [finish(table_of(people[:3], is_rated=True)).roster[0].rating_change for _ in range(4)]

    assert [change is None for change in changes] == [False, False, False, True]


def test_a_last_move_that_races_itself_is_rated_once(transactional_db, people):
    table = near_the_end(table_of(people[:3], is_rated=True))
    user, last = table.roster[table.game.turn].user, str(table.game.legal_moves[0])

    race(*[partial(services.make_move, table_id=table.pk, user_id=user.pk, seq=table.seq, move=last)] * 3)

    assert list(Career.objects.values_list("rated_games", flat=True)) == [1, 1, 1]
