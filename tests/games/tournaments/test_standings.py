"""Awards in the three formats, the order of the standings, and prizes."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.tournaments import duplicate, knockout, standings
from games.tournaments.standings import Award, Game, Line, Showing


def table(*scores):
    """None is a forfeit, whose stand-in did better than anyone."""
    return [
        Showing([880 if score is None else score], is_forfeit=score is None, lot=lot)
        for lot, score in enumerate(scores, start=1)
    ]


def points(awards):
    return [award.points for award in awards]


def game(points=0, score=0, contracts=0, *, place=1, deciding_round=0, is_forfeit=False):
    showing = Showing([score], contracts, is_forfeit)
    return Game(deciding_round or 1, showing, Award(place, Decimal(points), score), bool(deciding_round))


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ((100, 300, -50), [3, 6, 0]),
        ((40, 30, 20, 10), [6, 4, 2, 0]),
        ((0, 5), [0, 6]),
        ((120, 120, 0), [4.5, 4.5, 0]),
        ((50, 50, 50, 0), [4, 4, 4, 0]),
        ((None, -200, 10), [0, 3, 6]),
        ((None, None, -200), [0, 0, 6]),
    ],
)
def test_place_points(scores, expected):
    assert points(standings.awards(table(*scores))) == expected


@given(st.lists(st.integers(-2, 2), min_size=2, max_size=4))
def test_a_seat_is_worth_three_points_on_average_at_any_table(scores):
    assert sum(points(standings.awards(table(*scores)))) == 3 * len(scores)


def test_swiss_standings_go_by_points_score_contracts_and_lot():
    best_first = [
        Line(9, [game(6, -100)]),
        Line(8, [game(3, 200)]),
        Line(7, [game(3, 100, contracts=2)]),
        Line(5, [game(3, 100, contracts=1)]),
        Line(6, [game(3, 100, contracts=1)]),
        Line(4, [game(0, -300)]),
        Line(1, [game(0, 500, is_forfeit=True)]),
    ]
    assert standings.ranked(reversed(best_first)) == best_first


def test_the_final_decides_the_top_places_and_adds_no_points():
    winner = Line(3, [game(3), game(6, 100, place=1, deciding_round=2)])
    second = Line(2, [game(6), game(3, 50, place=2, deciding_round=2)])
    outsider = Line(1, [game(6, 900)])

    assert standings.ranked([outsider, second, winner]) == [winner, second, outsider]
    assert (winner.points, winner.score) == (3, 0)


def test_a_knockout_ranks_by_round_reached_then_place_then_score():
    best_first = [
        Line(4, [game(deciding_round=1), game(score=-100, place=3, deciding_round=2)]),
        Line(3, [game(score=90, place=2, deciding_round=1)]),
        Line(2, [game(score=80, place=2, deciding_round=1)]),
        Line(1, [game(score=400, place=3, deciding_round=1)]),
    ]
    assert standings.ranked(reversed(best_first)) == best_first


def test_a_knockout_tie_goes_to_more_contracts_and_then_to_the_lower_lot():
    level = [Showing([100], 1, lot=7), Showing([100], 2, lot=9), Showing([100], 1, lot=3)]
    assert [award.place for award in knockout.awards(level)] == [3, 1, 2]


def test_neither_a_forfeit_nor_a_spare_computer_goes_on():
    seats = [Showing([500], is_forfeit=True, lot=1), Showing([300]), Showing([-120], lot=2)]
    assert [award.place for award in knockout.awards(seats)] == [3, 2, 1]


def test_every_bracket_seats_each_rounds_winners_and_ends_in_one_table():
    for entrants in range(3, 1001):
        rounds = knockout.bracket(entrants)
        assert list(map(sum, rounds)) == [entrants, *map(len, rounds[:-1])]
        assert len(rounds[-1]) == 1


def test_duplicate_compares_a_seat_with_the_same_seat_and_not_with_its_table():
    awards = duplicate.awards([table(300, 10, 0), table(320, -40, 0), table(340, -90, 0)])

    assert list(map(points, awards)) == [[0, 6, 3], [3, 3, 3], [6, 0, 3]]
    assert [award.counted for award in awards[0]] == [-30, 75, 0]


def test_duplicate_compares_only_the_deals_that_both_tables_played():
    assert duplicate.lead(Showing([100, 120]), Showing([60, 110, 400])) == 10
    assert duplicate.lead(Showing([]), Showing([60])) == 0


def test_a_duplicate_forfeit_earns_nothing_and_counts_as_beaten():
    awards = duplicate.awards([table(None, 0, 0), table(-50, 0, 0)])
    assert [(each[0].points, each[0].counted) for each in awards] == [(0, 0), (6, 0)]


def test_a_lone_duplicate_table_plays_for_place_points():
    assert points(duplicate.awards([table(10, 30, 20)])[0]) == [0, 6, 3]


@pytest.mark.parametrize(
    ("pot", "winners", "shares"),
    [(1000, 3, [500, 300, 200]), (21, 3, [11, 6, 4]), (80, 2, [50, 30]), (9, 0, [])],
)
def test_prizes_share_out_the_whole_pot(pot, winners, shares):
    assert standings.prizes(pot, [50, 30, 20], winners) == shares


def test_a_duplicate_forfeit_is_as_far_behind_as_staying_on_that_score_would_be():
    quitter = Showing([200], is_forfeit=True, score_on_leaving=-100)
    awards = duplicate.awards([[quitter, *table(0, 0)], table(150, 0, 0)])
    assert awards[0][0].counted == -250


def test_duplicate_compares_only_tables_that_had_the_same_cards():
    tables = [table(300, 10, 0), table(90, 30, 0), table(320, -40, 0)]

    awards = duplicate.awards_by_cards(tables, ["first", "fresh", "first"])

    assert list(map(points, awards)) == [[0, 6, 3], [6, 3, 0], [6, 0, 3]]
    assert [award.counted for award in awards[1]] == [75, -15, -60]


@pytest.mark.parametrize("awards", [standings.awards, knockout.awards])
def test_a_declarer_who_reached_1000_is_placed_above_a_higher_score(awards):
    seats = table(1040, 1000, 300)
    seats[1] = seats[1]._replace(is_winner=True)

    assert [award.place for award in awards(seats)] == [2, 1, 3]
