"""The short way to a reader's regions after a card, against the long one."""

from collections import Counter
from random import Random

import pytest

from games.engine import Verb
from games.tables.domain import timing
from games.tables.domain.commands import MakeMove, Premove, Tick
from games.tables.live.screen import Reader, Regions, Screen, Step
from tests.extent import extent
from tests.games.bots.turns import any_game
from tests.games.tables.domain.states import NOON, after, table_with

SEATS = [{}, {"plays_forced_cards": True}, {"away_since": NOON}, {"left_at": NOON}]


def any_table(size, luck):
    players = ["browser", *luck.choices(["browser", "browser", "program", "easy"], k=size - 1)]
    table = table_with(
        any_game(size, luck), " ".join(luck.sample(players, size)), id="a" * 12, is_rated=False
    )
    seats = [
        seat._replace(**luck.choices(SEATS, [4, 3, 1, 1])[0]) if seat.user_id else seat
        for seat in table.seats
    ]
    return table._replace(seats=tuple(seats), purpose="tournament")


def next_state(table, screens, luck):
    screen = luck.choice(screens)
    if screen.regions.hand.may_premove and not screen.regions.hand.premove and luck.random() < 0.1:
        cards = screen.regions.hand.cards
        if not (led := table.game.in_play.trick) or (cards := cards.of(led.led)):
            return after(
                table, Premove(screen.reader.user_id, screen.regions.turn.meaning, f"play {min(cards)}")
            )
    if timing.is_servers_turn(table):
        return after(table, Tick(table.seq, 1), seconds=(table.due_at - NOON).total_seconds())
    moves = [move for move in table.game.legal_moves if move.verb not in (Verb.CONCEDE, Verb.FORFEIT)]
    command = MakeMove(table.on_turn.user_id, table.seq, str(luck.choice(moves)), table.on_turn.in_browser)
    return after(table, command, seconds=(table.waiting_since - NOON).total_seconds() + 1)


@pytest.mark.parametrize("size", [2, 3, 4])
def test_both_ways_give_every_reader_the_same_regions(size):
    luck, steps = Random(size), Counter()
    for _deal in range(extent(usual=12, full=200)):
        table = any_table(size, luck)
        screens = [Screen(Reader(user_id, ""), "en") for user_id in [None, *range(1, size + 1)]]
        while table.game.in_play:
            for screen in screens:
                screen.show(table)
                assert screen.regions == Regions.of(table, screen.reader)
            steps[bool(Step.latest.plain_card)] += 1
            table = next_state(table, screens, luck)

    assert steps[True] > steps[False] > 0
