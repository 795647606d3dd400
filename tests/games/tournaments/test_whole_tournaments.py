"""Whole tournaments, with every card played."""

from collections import Counter
from itertools import combinations

import pytest

from accounts import ledger
from games.tables.models import history
from games.tournaments.models import Format, Status
from tests.extent import extent
from tests.games.tournaments.builders import crowd, play_out, seated, started

pytestmark = pytest.mark.django_db
SIZES = [3, 5, 11, 40]
BRACKETS = [(3, [1]), (5, [2, 1]), (11, [3, 1]), (40, [13, 4, 1])]


@pytest.fixture(autouse=True)
def no_pauses(settings):
    settings.THOUSAND_PACE = 0


def run(entrants, **plan):
    people = crowd(2)
    tournament = play_out(started(people, bots=entrants - 2, fee=50, **plan))
    assert tournament.status == Status.FINISHED
    assert [entry.rank for entry in tournament.entries.ranked()] == list(range(1, entrants + 1))
    # Two people share 100 as 50 to 30, wherever the computer players came.
    assert [entry.prize for entry in tournament.entries.people().ranked()] == [63, 37]
    assert sorted(map(ledger.balance, people)) == [987, 1013]
    assert ledger.pot_balance(tournament.get_absolute_url()) == 0
    return tournament


def tables_of(tournament, number):
    return [seated(match) for match in tournament.matches.filter(round=number).with_results()]


def assert_all_play_once(tournament, number):
    names = Counter(name for table in tables_of(tournament, number) for name in table)
    assert names == Counter(map(str, tournament.entries.ranked()))


@pytest.mark.parametrize("entrants", extent(usual=[5, 40], full=SIZES))
def test_swiss_with_a_final(entrants):
    tournament = run(entrants, rounds=3, has_final=True)

    for number in (1, 2, 3):
        assert_all_play_once(tournament, number)
    entries = list(tournament.entries.ranked())
    assert sum(entry.points for entry in entries) == 3 * 3 * entrants
    assert tables_of(tournament, 4) == [set(map(str, entries[:3]))]
    final_scores = [entry.results.get(match__round=4).score for entry in entries[:3]]
    assert final_scores == sorted(final_scores, reverse=True)
    points = [entry.points for entry in entries]
    assert points[3:] == sorted(points, reverse=True)[3:]
    if entrants == 40:
        tables = [table for number in (1, 2, 3) for table in tables_of(tournament, number)]
        pairs = [pair for table in tables for pair in combinations(sorted(table), 2)]
        assert len(pairs) == len(set(pairs))


@pytest.mark.parametrize("entrants", extent(usual=[3, 5], full=SIZES))
def test_duplicate(entrants):
    tournament = run(entrants, format=Format.DUPLICATE, rounds=2)

    first_deals = []
    for number in (1, 2):
        assert_all_play_once(tournament, number)
        tables = [match.table for match in tournament.matches.filter(round=number)]
        assert {(table.size, table.is_sealed) for table in tables} == {(3, False)}
        first_deals += {history.whole_game(table).deals[0].layout for table in tables}
    assert len(first_deals) == len(set(first_deals)) == 2


@pytest.mark.parametrize(("entrants", "tables"), extent(usual=BRACKETS[:3], full=BRACKETS))
def test_knockout(entrants, tables):
    tournament = run(entrants, format=Format.KNOCKOUT)

    assert list(Counter(match.round for match in tournament.matches.all()).values()) == tables
    assert_all_play_once(tournament, 1)
    for number in range(1, tournament.round + 1):
        going_on = set().union(*tables_of(tournament, number + 1)) or {str(tournament.entries.ranked()[0])}
        for match in tournament.matches.filter(round=number).with_results():
            [winner] = [result for result in match.results.all() if str(result.entry) in going_on]
            assert winner.score == max(result.score for result in match.results.all())
