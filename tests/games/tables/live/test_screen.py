"""What the table tells a player is true, and says why."""

import re
from html import unescape

import pytest

from accounts import blocking, ledger
from accounts.models import Block
from core.errors import Refused
from games.engine import Game
from games.tables import services
from games.tables.domain.reasons import CasualReason
from games.tables.models import Status
from games.tables.models.terms import ME, OPEN, Terms
from games.tables.services.seed_commitments import new_commitment
from ratings.models import Game as RatedGame
from tests.games.tables.tables import (
    after_one_deal,
    client_of,
    finish,
    fresh,
    leave,
    near_the_end,
    open_table,
    play_out,
    set_game,
    slam,
    table_of,
    tournament_table,
    wait,
)
from tests.sockets import text_of


def html_for(user, table):
    return client_of(user).get(table.get_absolute_url()).text


def result_for(user, table):
    return text_of(re.search(r'<section id="result".*?</section>', html_for(user, table), re.S)[0])


def question_for(user, table):
    return unescape(re.search(r'id="leave"[^>]*data-confirm="([^"]*)"', html_for(user, table))[1])


def test_a_win_names_the_winner_and_shows_the_deal_that_decided_it(trio, anna):
    words = result_for(anna, finish(table_of(trio)))

    assert "You win! Anna won from the barrel." in words
    assert "The last deal: Anna makes 121" in words


def test_first_place_behind_a_leavers_seat_is_not_called_a_win(trio, anna, boris):
    table = play_out(leave(near_the_end(table_of(trio, stake=100)), anna))

    words = result_for(boris, table)

    assert "You win" not in words
    assert "You are placed first The computer that played for Anna won from the barrel." in words
    assert "Whoever leaves is placed last" in words
    assert "Вера 80 Play points 0 Pays nothing, because a leaver's seat has the best score" in words


def test_a_loser_whose_share_rounds_to_nothing_sees_the_arithmetic(trio, anna):
    assert "1 × (1001 − 180) / 1001 → 0" in result_for(anna, finish(table_of(trio, stake=1)))


def test_leaving_asks_a_question_that_comes_true(trio, anna, boris, vera):
    table = after_one_deal(table_of(trio, stake=100, is_rated=True))
    assert question_for(anna, table).endswith("who stays. You lose your stake of 100. The game is rated.")

    leave(table, anna, boris)
    assert "you are placed first. You keep your stake of 100, and collect theirs." in question_for(
        vera, table
    )
    sent_to = client_of(vera).post(f"/tables/{table.pk}/leave/").url

    assert (sent_to, fresh(table).roster[2].place) == (table.get_absolute_url(), 1)
    assert result_for(vera, table).startswith("You are placed first Everyone left")


def test_the_question_fits_a_first_deal_a_solo_game_and_a_tournament(trio, anna, boris, vera):
    deserted = leave(table_of(trio, stake=30), anna, boris)
    solo = after_one_deal(open_table(anna, [ME, "easy", "easy"]))
    match = tournament_table(players=trio, terms=Terms(), owner_path="/e/")

    assert question_for(vera, deserted).endswith("counts for nobody. Your stake of 30 is returned.")
    assert question_for(anna, solo).endswith("placed below the computer players.")
    assert question_for(anna, match).endswith("forfeit this round of the tournament.")


def test_every_button_that_holds_a_stake_names_it(trio, anna, boris, gleb):
    assert "Take a seat and stake 40" in html_for(gleb, open_table(anna, stake=40))
    table = finish(table_of(trio, stake=100))
    assert "Rematch for a stake of 100" in result_for(anna, table)
    services.rematch(table_id=table.pk, user=anna)
    assert "Join the rematch and stake 100" in result_for(boris, table)


def test_an_away_player_sees_how_long_the_seat_is_kept_and_then_why_it_went(public_table, anna, boris):
    table = public_table
    away_since = wait(table, seconds=150).roster[1].away_since
    assert f'data-kept-until="{away_since.timestamp() + 300:.0f}"' in html_for(boris, table)

    wait(table, minutes=5)

    assert "You were away for five minutes, so you lost your seat." in html_for(boris, table)
    assert "You were away" not in html_for(anna, table) + html_for(None, table)


def test_a_solo_game_left_idle_says_why_it_ended(anna):
    table = set_game(open_table(anna, [ME, "easy", "easy"]), slam(Game.new(), 0, 300))
    table = wait(table, seconds=10)
    while table.game.turn != 0:
        table = wait(table, seconds=10)

    assert "You made no move for seven days" in result_for(anna, wait(table, days=7))


def test_the_fourth_game_of_a_day_is_casual_from_its_first_card(trio, people, anna):
    finish(table_of(trio, is_rated=True))
    finish(table_of(trio))
    third, fourth = (table_of(trio, is_rated=True) for _ in range(2))

    assert [third.is_rated, fourth.is_rated, table_of(people[1:], is_rated=True).is_rated] == [
        True,
        False,
        True,
    ]
    assert "only three games a day" in html_for(anna, fourth)
    finish(fourth)
    assert finish(third).roster[0].rating_change > 0
    assert not RatedGame.objects.get(key=fourth.pk).is_counted


def test_play_now_says_why_it_is_not_rated(classic, trio, anna):
    for _game in range(2):
        leave(table_of(trio), anna)

    table = services.play_computers(user=anna, preset=classic, level="easy")

    assert (table.is_rated, table.casual_reason) == (False, CasualReason.LEAVER)


@pytest.mark.parametrize(("blocker", "blocked", "stayers"), [(0, 1, [0, 2]), (1, 0, [0, 2]), (2, 1, [0, 1])])
def test_a_block_parts_two_who_wait_at_one_table(people, blocker, blocked, stayers):
    table = open_table(people[0], [ME, OPEN, OPEN, OPEN], stake=10)
    for user in people[1:3]:
        services.take_seat(table_id=table.pk, user=user)

    blocking.block(owner=people[blocker], player=people[blocked])

    assert [seat.user for seat in fresh(table).people] == [people[each] for each in stayers]


def test_a_block_holds_at_a_rematch_and_for_whoever_is_seated_together(trio, anna, boris):
    table = finish(table_of(trio))
    Block.objects.create(owner=anna, blocked=boris)
    services.rematch(table_id=table.pk, user=boris)

    with pytest.raises(Refused, match="A block keeps"):
        services.rematch(table_id=table.pk, user=anna)
    with pytest.raises(Refused, match="A block keeps"):
        services.seat_together(users=trio, terms=Terms())


def test_after_a_restore_no_game_that_counts_goes_on(trio, anna):
    counting = [
        table_of(trio, stake=100),
        table_of(trio, is_rated=True),
        open_table(anna, stake=5),
        open_table(anna, [ME, "easy", "easy"], is_rated=True),
        tournament_table(players=trio, terms=Terms(), owner_path="/e/"),
    ]
    casual, promise = table_of(trio[:2]), new_commitment()

    assert services.after_restore() == 5

    assert {fresh(table).status for table in counting} == {Status.CANCELLED}
    assert "restored from a backup" in result_for(anna, counting[0])
    assert ledger.balance(anna) == 1000
    assert (fresh(casual).status, fresh(casual).may_count) == (Status.PLAYING, False)
    later = services.open_table(host=anna, seats=[ME, OPEN], terms=Terms(), token=promise.token)
    assert later.shuffle.commitment != promise.commitment
