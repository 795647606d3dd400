import random
from contextlib import suppress
from functools import partial

import pytest

from accounts import audit, ledger
from core.errors import Refused
from games.bots import Level
from games.engine import Game, PayoutMethod
from games.tables import services
from games.tables.models import LIVE, Status, Table
from games.tables.models.terms import ME, OPEN
from games.tables.services import ratings
from ratings.models import Result
from tests.extent import extent
from tests.games.tables.tables import (
    after_one_deal,
    client_of,
    dealt_for,
    finish,
    fresh,
    leave,
    move,
    near_the_end,
    open_table,
    play_out,
    race,
    set_game,
    table_of,
    wait,
)
from tests.sockets import text_of


@pytest.fixture
def three(people):
    return people[:3]


@pytest.fixture
def staked(three):
    return table_of(three, stake=200, is_rated=True)


def balances(people):
    assert audit.faults() == []
    return [ledger.balance(user) for user in people]


def pot(table):
    return ledger.pot_balance(table.get_absolute_url())


def shown(table):
    return text_of(client_of(None).get(table.get_absolute_url()))


def test_the_stake_is_held_on_sitting_and_comes_back_on_getting_up(anna, boris):
    table = open_table(anna, stake=200)
    for _ in range(2):
        services.take_seat(table_id=table.pk, user=boris)
    assert (balances([anna, boris]), pot(table)) == ([800, 800], 400)

    leave(table, boris)
    assert balances([anna, boris]) == [800, 1000]

    wait(table, hours=1)
    assert (balances([anna, boris]), pot(table)) == ([1000, 1000], 0)


def test_by_shortfall_the_further_behind_pays_the_more(staked, three):
    finish(staked)

    # 200 × 821 / 1001 is 164.04, and 200 × 921 / 1001 is 184.02.
    assert (balances(three), pot(staked)) == ([1348, 836, 816], 0)
    assert [result.points for result in Result.objects.order_by("seat")] == [348, -164, -184]
    assert "Play points −164 200 × (1001 − 180) / 1001 → 164" in shown(staked)


def test_by_points_scored_the_payment_is_rounded_down(three):
    table = finish(table_of(three, stake=200, payout=PayoutMethod.SCORED))

    # 200 × 180 / 1001 is 35.96, and 200 × 80 / 1001 is 15.98.
    assert balances(three) == [1050, 965, 985]
    assert "200 × 80 / 1001 → 15" in shown(table)


def test_only_the_player_at_minus_1000_pays_and_a_shared_first_place_splits_it(three):
    table, game = table_of(three, stake=101), Game.new()
    while not game.ending:
        last = game = dealt_for(game, 0)
        while "concede" not in map(str, game.legal_moves):
            last = game = game.apply(f"bid {game.in_play.auction.bid + 5}" if game.turn == 0 else "pass")
        game = game.apply("concede")

    move(set_game(table, last), "concede")

    assert balances(three) == [900, 1050, 1050]
    assert "Fell to −1000, and pays 100 of the stake of 101" in shown(table)


def test_a_leaver_pays_the_whole_stake_to_the_winner(staked, three, boris):
    play_out(leave(near_the_end(staked), boris))

    assert balances(three) == [1384, 800, 816]
    assert "Left the game, and pays 200 of the stake of 200" in shown(staked)


def test_if_the_leavers_seat_wins_nobody_else_pays(staked, three, anna):
    play_out(leave(near_the_end(staked), anna))

    assert balances(three) == [800, 1200, 1000]


def test_the_last_to_leave_collects_the_earlier_leavers_stakes(staked, three):
    leave(after_one_deal(staked), *three)

    assert balances(three) == [800, 800, 1400]


def test_a_called_off_game_is_refunded(staked, three):
    leave(staked, *three)

    assert balances(three) == [1000, 1000, 1000]


def test_there_are_no_stakes_with_guests_or_computers(anna, guest):
    table = open_table(anna, stake=10)

    with pytest.raises(Refused, match="Stakes are for registered players"):
        services.take_seat(table_id=table.pk, user=guest)
    with pytest.raises(Refused, match="no stakes at a table with computer players"):
        services.fill_with_computers(table_id=table.pk, user_id=anna.pk, level=Level.EASY)
    assert sum(seat.is_open for seat in fresh(table).state.seats) == 2


def test_a_stake_above_the_balance_opens_no_table(anna):
    with pytest.raises(Refused, match="The stake is 1001, and you have only 1000"):
        open_table(anna, stake=1001)

    assert not Table.objects.exists()


def test_two_tabs_at_two_tables_cannot_overdraw(transactional_db, anna, boris, vera):
    tables = [open_table(host, stake=600) for host in (anna, boris)]

    results = race(*(partial(services.take_seat, table_id=table.pk, user=vera) for table in tables))

    assert {type(result) for result in results} == {Table, Refused}
    assert (balances([vera]), vera.seats.count()) == ([400], 1)


def test_a_finish_that_races_a_retry_and_a_voiding_settles_once(transactional_db, staked, three):
    table = near_the_end(staked)
    user, last = table.roster[table.game.turn].user, str(table.game.legal_moves[0])
    send = partial(services.make_move, table_id=table.pk, user_id=user.pk, seq=table.seq, move=last)

    race(send, send, partial(services.void_table, table_id=table.pk))

    expected = {Status.FINISHED: [1348, 836, 816], Status.CANCELLED: [1000, 1000, 1000]}
    assert balances(three) == expected[fresh(table).status]


def test_a_crash_while_settling_pays_nothing_and_the_retry_pays_once(staked, three, monkeypatch):
    table = near_the_end(staked)
    with monkeypatch.context() as patch:
        patch.setattr(ratings, "record_game", lambda **game: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            move(table)
    assert (balances(three), fresh(table).seq) == ([800, 800, 800], table.seq)

    move(table)

    assert balances(three) == [1348, 836, 816]


def random_action(rng, people):
    """Something that a person, the sweep or an admin might do, whether or not it is allowed."""
    user, tables = rng.choice(people), list(Table.objects.order_by("created_at"))
    live = [table for table in tables if table.status in LIVE]
    if len(live) < 2:
        payout = rng.choice(list(PayoutMethod))
        return partial(open_table, user, [ME, OPEN, OPEN], stake=rng.randint(1, 500), payout=payout)
    table = rng.choice(live if rng.random() < 0.85 else tables)
    sit = partial(services.take_seat, table_id=table.pk, user=user)
    actions = [
        *[sit] * (12 if table.status == Status.WAITING else 1),
        *[partial(leave, table, user)] * 2,
        partial(wait, table, minutes=rng.choice([5, 60])),
        partial(services.rematch, table_id=table.pk, user=user),
    ]
    if table.status == Status.PLAYING:
        table = near_the_end(table, winner=rng.randrange(3))
        actions += [partial(play_out, table)] * 3
    return partial(services.void_table, table_id=table.pk) if rng.random() < 0.03 else rng.choice(actions)


@pytest.mark.parametrize("seed", range(extent(usual=1, full=3)))
def test_random_sitting_leaving_finishing_and_retrying_never_makes_or_loses_a_point(people, seed):
    rng = random.Random(seed)

    for _ in range(80):
        action = random_action(rng, people)
        for _attempt in range(rng.randint(1, 2)):
            with suppress(Refused):
                action()

        held = 0
        for table in Table.objects.with_roster():
            sitting = sum(bool(seat.user_id) for seat in table.roster) if table.status in LIVE else 0
            assert pot(table) == table.stake * sitting
            held += table.stake * sitting
        assert sum(balances(people)) + held == 4000

    assert Table.objects.filter(status=Status.FINISHED).count() >= 2
    for table in Table.objects.live():
        services.void_table(table_id=table.pk)
    assert balances(people) == [1000 + sum(result.points for result in user.results.all()) for user in people]
