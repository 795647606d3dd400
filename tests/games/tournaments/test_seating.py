import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.tournaments import duplicate, seating
from tools.benchmarks.seating import evening, meetings, repeats


@pytest.mark.parametrize(
    ("entrants", "sizes"),
    [(2, [2]), (3, [3]), (4, [4]), (5, [3, 2]), (7, [3, 4]), (8, [4, 4]), (11, [3, 4, 4])],
)
def test_the_sizes_of_small_fields(entrants, sizes):
    assert seating.table_sizes(entrants) == sizes


def test_every_larger_field_has_as_few_tables_of_four_as_it_can():
    for entrants in range(6, 1001):
        sizes = seating.table_sizes(entrants)
        assert (sum(sizes), sizes.count(4)) == (entrants, entrants % 3)
        assert set(sizes) <= {3, 4}


def test_one_entrant_cannot_be_seated():
    with pytest.raises(ValueError, match="two entrants"):
        seating.table_sizes(1)


def test_with_no_past_neighbours_in_the_standings_sit_together():
    assert seating.seat([7, 1, 5, 2, 9, 4, 3], [3, 4]) == [[7, 1, 5], [2, 9, 4, 3]]


def test_a_repeat_moves_the_lower_player_by_one_table_and_leaves_the_rest_alone():
    tables = seating.seat(range(9), [3, 3, 3], past=[[0, 2, 8]])
    assert tables == [[0, 1, 3], [2, 4, 5], [6, 7, 8]]


@given(st.integers(2, 120), st.integers(0, 5), st.integers(), st.sampled_from([seating, duplicate]))
def test_everyone_is_seated_once_at_tables_of_the_asked_sizes(entrants, rounds, seed, scheme):
    ranked, sizes = random.Random(seed).sample(range(entrants), entrants), scheme.table_sizes(entrants)
    past, _seconds = evening(entrants, rounds, seed)
    tables = seating.seat(ranked, sizes, past)

    assert sorted(entrant for table in tables for entrant in table) == list(range(entrants))
    assert list(map(len, tables)) == sizes


@given(st.integers())
def test_forty_players_meet_nobody_twice_in_three_rounds_nor_sit_twice_in_a_four(seed):
    tables, _seconds = evening(40, 3, seed)

    assert repeats(meetings(tables)) == 0
    assert len({entrant for table in tables if len(table) == 4 for entrant in table}) == 12


def test_a_thousand_players_meet_nobody_twice_in_five_rounds():
    tables, _seconds = evening(1000, 5, seed=1)
    assert repeats(meetings(tables)) == 0
