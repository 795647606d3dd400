"""How long the server pauses, and what a person alone may do about it."""

from statistics import mean

import pytest

from games.engine import Game
from games.tables.domain import events, timing
from games.tables.domain.commands import ComeBack, HidePage, Leave, Prefer, SkipPause, Tick
from games.tables.domain.decisions import decide
from games.tables.domain.state import Status
from tests.extent import extent
from tests.games.engine.positions import at_lead, dealt, game_at, play_out
from tests.games.tables.domain.states import after, at, kinds, logged, move, table_with, wait_of, when_due

WEEK = 7 * 24 * 60 * 60
SOLO = "browser medium medium"
BIDDING, SCORED = dealt(game_at()), play_out(game_at())


def pauses_of_a_deal(table):
    """The seconds for which the server makes the person wait, up to the next deal."""
    seconds, is_over = 0, False
    while not is_over:
        is_over = table.on_turn is None
        if timing.is_pausing(table):
            seconds, table = seconds + wait_of(table), when_due(table).table
        else:
            table = move(table)
    return seconds


@pytest.mark.parametrize(("speed", "most"), [("normal", 18), ("fast", 8)])
@pytest.mark.parametrize("who", ["browser", "program"])
def test_the_pauses_of_a_deal_against_computers_stay_within_the_speed(who, speed, most):
    games = (Game.new().shuffle_and_deal(str(seed)) for seed in range(extent(usual=8, full=200)))
    tables = (table_with(game, f"{who} medium medium", {"speed": speed}) for game in games)

    seconds = list(map(pauses_of_a_deal, tables))

    assert most / 2 < mean(seconds) < max(seconds) <= most


def test_a_table_goes_at_the_speed_of_its_slowest_player():
    table = table_with(SCORED, seat={"speed": "fast"})
    slowed = after(table, Prefer(2, "calm", None))

    assert wait_of(table) < wait_of(after(table, Prefer(2, "normal", None))) < wait_of(slowed)
    assert wait_of(after(slowed, Leave(2))) == wait_of(table)


def test_a_person_alone_skips_one_pause_with_one_tap():
    table = table_with(BIDDING, SOLO)

    skipped = decide(table, SkipPause(1, table.seq), at(0))

    assert len(skipped.entries) == 1
    assert after(skipped.table, SkipPause(1, table.seq)) == skipped.table


@pytest.mark.parametrize(
    "table", [table_with(BIDDING, "browser medium browser"), table_with(at_lead(game_at()), SOLO)]
)
def test_a_tap_skips_nothing_among_people_or_on_ones_own_turn(table):
    assert after(table, SkipPause(1, table.seq)) == table


def test_a_tap_does_not_take_the_move_from_the_hard_player():
    table = table_with(BIDDING, "browser hard hard")

    skipped = decide(table, SkipPause(1, table.seq), at(0))

    assert (skipped.entries, kinds(skipped)) == ([], [events.WaitChanged])
    assert timing.pause_ends(skipped.table, 1) == at(0).wall
    assert after(skipped.table, SkipPause(1, table.seq)) == skipped.table


def test_a_game_alone_waits_while_its_page_is_hidden():
    hidden = after(table_with(BIDDING, "browser hard hard"), HidePage(1))

    assert after(hidden, Tick(hidden.seq), Tick(hidden.seq, bot_move="pass"), seconds=3600) == hidden
    back = decide(hidden, ComeBack(1), at(3600))
    assert (kinds(back), back.table.waiting_since) == ([events.WaitChanged], at(3600).wall)
    assert len(logged(when_due(back.table))) == 1


def test_a_hidden_game_is_given_up_after_seven_days_like_any_other():
    hidden = after(table_with(BIDDING, SOLO), HidePage(1))

    assert wait_of(hidden) == WEEK
    assert when_due(hidden).table.status == Status.CANCELLED


@pytest.mark.parametrize("players", ["browser medium browser", "program medium medium"])
def test_a_hidden_page_holds_up_neither_other_people_nor_a_program(players):
    table = table_with(BIDDING, players)

    assert after(table, HidePage(1)) == table


def test_at_calm_a_summary_stays_until_a_person_alone_dismisses_it():
    table = table_with(SCORED, SOLO, {"speed": "calm"})

    assert wait_of(table) == WEEK
    assert after(table, SkipPause(1, table.seq)).game.in_play
    assert wait_of(after(table, Prefer(1, "normal", None))) < 5


@pytest.mark.parametrize("players", ["program medium medium", "browser browser medium"])
def test_neither_a_program_nor_a_company_has_to_dismiss_a_summary(players):
    assert wait_of(table_with(SCORED, players, {"speed": "calm"})) < 10
