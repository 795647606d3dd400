"""Blocked pairs sit apart wherever the round allows, and nobody is kept out."""

import random
from itertools import combinations

import pytest

from accounts import blocking
from games.tournaments import seating
from games.tournaments.models import Format
from games.tournaments.pages import bracket
from tests.games.tournaments.builders import (
    crowd,
    fresh,
    match_of,
    matches,
    seated,
    settle_round,
    started,
    wait,
)


@pytest.mark.parametrize(("entrants", "share"), [(6, 0.6), (9, 0.6), (10, 0.6), (14, 0.6), (30, 0.3)])
def test_a_seating_that_parts_every_pair_is_found(entrants, share):
    chance, sizes = random.Random(entrants), seating.table_sizes(entrants)
    for _round in range(20):
        hidden = seating.split(chance.sample(range(entrants), entrants), sizes)
        allowed = {pair for table in hidden for pair in combinations(sorted(table), 2)}
        blocked = {pair for pair in combinations(range(entrants), 2) if chance.random() < share} - allowed

        tables = seating.seat(range(entrants), sizes, past=hidden, blocked=blocked)

        assert sorted(each for table in tables for each in table) == list(range(entrants))
        assert list(map(len, tables)) == sizes
        assert blocked.isdisjoint(pair for table in tables for pair in combinations(sorted(table), 2))


@pytest.mark.parametrize("kind", Format.values)
def test_a_block_is_kept_in_the_first_round(db, kind):
    people = crowd(9)
    for owner, player in combinations(people[:3], 2):
        blocking.block(owner=owner, player=player)

    tournament = started(people, format=kind)

    assert len({match_of(tournament, user) for user in people[:3]}) == 3


def test_a_block_keeps_nobody_out_of_the_only_table(trio, anna, boris):
    blocking.block(owner=anna, player=boris)
    assert seated(*matches(started(trio))) == {"Anna", "Boris", "Вера"}


def test_a_knockouts_winners_are_parted_and_the_bracket_follows_them(db):
    tournament = started(crowd(18), format=Format.KNOCKOUT)
    winners = [match.results.first().entry.user for match in matches(tournament)]
    blocking.block(owner=winners[1], player=winners[0])

    wait(settle_round(tournament, {user.username: 100 for user in winners}), minutes=1)

    assert match_of(tournament, winners[0]) != match_of(tournament, winners[1])
    for branch in bracket.final_of(fresh(tournament)).feeders:
        assert {feeder.card.winner.label for feeder in branch.feeders} == seated(branch.card.match)
