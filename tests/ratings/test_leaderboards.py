import random
from datetime import UTC, datetime

import pytest

from ratings import leaderboards
from ratings.leaderboards import Leaderboard, Measure
from ratings.models import Period, Pool
from tests.games.api.programs import Program
from tests.ratings.games import finish, finisher, ladder, players

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]


def listed(board, **options):
    return [(row.rank, row.standing.user.username) for row in board.read(**options).rows]


def test_each_measure_has_its_own_order():
    anna, boris, vera = players("Anna", "Boris", "Vera")
    finish(anna, boris)
    for _ in range(2):
        finish(vera, finisher(anna, 2, points=-30), finisher(boris, 3, points=30), rated=False)
    assert listed(Leaderboard(Measure.RATING)) == [(1, "Anna"), (2, "Boris")]
    assert listed(Leaderboard(Measure.POINTS)) == [(1, "Boris"), (2, "Vera"), (3, "Anna")]
    assert listed(Leaderboard(Measure.WINS)) == [(1, "Vera"), (2, "Anna"), (3, "Boris")]


def test_a_period_has_only_its_own_games():
    anna, boris, vera, gleb = players("Anna", "Boris", "Vera", "Gleb")
    monday = datetime(2026, 6, 8, tzinfo=UTC)
    finish(anna, boris, at=datetime(2026, 5, 31, 23, 59, tzinfo=UTC))
    finish(boris, vera, at=datetime(2026, 6, 7, 23, 59, tzinfo=UTC))
    finish(vera, gleb, at=monday)
    counts = [len(listed(Leaderboard(period=period, at=monday))) for period in Period]
    assert counts == [2, 3, 4]


def test_active_players_are_ranked_among_themselves():
    anna, boris, vera, gleb = players("Anna", "Boris", "Vera", "Gleb")
    for _ in range(2):
        finish(anna, boris, at=datetime(2025, 11, 30, 23, 59, tzinfo=UTC))
    finish(vera, gleb, at=datetime(2025, 12, 1, tzinfo=UTC))
    active = {"at": datetime(2026, 2, 28, tzinfo=UTC), "active_only": True}

    assert listed(Leaderboard())[0] == (1, "Anna")
    assert listed(Leaderboard(**active)) == [(1, "Vera"), (2, "Gleb")]
    finish(boris, anna, at=datetime(2026, 2, 1, tzinfo=UTC), rated=False)
    assert listed(Leaderboard(**active))[0] == (1, "Anna")


def test_the_page_leaves_out_the_absent_unless_asked_and_the_api_the_other_way_round(client):
    finish(*players("Anna", "Boris"), at=datetime(2020, 1, 1, tzinfo=UTC))
    program = Program("reader")

    assert ["Anna" in client.get(f"/leaderboard/{query}").text for query in ("", "?everyone=1")] == [
        False,
        True,
    ]
    assert ["Anna" in program.get(f"/leaderboard{query}").text for query in ("", "?active=true")] == [
        True,
        False,
    ]


def test_solo_games_have_no_leaderboard_of_points():
    finish(*players("Anna"), "easy", pool=Pool.SOLO)
    assert listed(Leaderboard(Measure.WINS, pool=Pool.SOLO)) == [(1, "Anna")]
    assert listed(Leaderboard(Measure.POINTS, pool=Pool.SOLO)) == []


@pytest.mark.parametrize("by", Measure)
def test_a_rank_is_one_more_than_the_players_ahead_wherever_it_is_shown(by):
    chance = random.Random(3)
    figures = {f"player{number}": chance.randrange(30) for number in range(70)}
    users, board = ladder(figures), Leaderboard(by)
    ranks = {name: 1 + sum(other > own for other in figures.values()) for name, own in figures.items()}
    in_order = sorted(((rank, name) for name, rank in ranks.items()), key=lambda row: row[0])

    assert [row for page in (1, 2, 3) for row in listed(board, page=page)] == in_order
    assert listed(board, search="r1") == [row for row in in_order if "r1" in row[1]]
    for user in users[::7]:
        assert board.read(reader_id=user.pk).own.rank == ranks[user.username]
        assert (ranks[user.username], user.username) in listed(board, page=board.page_of(user.pk))


@pytest.mark.parametrize(
    ("search", "found"), [("ЁЖ", ["Ёжик"]), ("жИк", ["Ёжик"]), ("ANN", ["Joanna"]), ("_", ["a_b"]), ("%", [])]
)
def test_a_search_ignores_case_and_has_no_wildcards(search, found):
    ladder({"Ёжик": 3, "Joanna": 2, "a_b": 1})
    assert [name for _, name in listed(Leaderboard(), search=search)] == found


def test_a_broad_search_keeps_the_best_matches(monkeypatch):
    monkeypatch.setattr(leaderboards, "MAX_MATCHES", 2)
    ladder({"Anna": 1, "Vera": 2, "Gleb": 3, "Dasha": 4})
    assert listed(Leaderboard(), search="a") == [(1, "Dasha"), (3, "Vera")]


@pytest.mark.parametrize("size", [2, 120])
@pytest.mark.parametrize("options", [{}, {"page": 4}, {"search": "player"}])
def test_a_read_takes_four_queries_at_most(django_assert_max_num_queries, size, options):
    last, *_ = ladder({f"player{number}": number for number in range(size)})
    with django_assert_max_num_queries(4):
        excerpt = Leaderboard().read(reader_id=last.pk, **options)
        assert all(row.standing.user.username for row in excerpt.rows)
    assert excerpt.own.rank == size


def test_a_casual_player_has_no_row_by_rating():
    anna, boris = players("Anna", "Boris")
    finish(anna, boris, rated=False)
    assert Leaderboard(Measure.RATING).read(reader_id=anna.pk).own is None
    assert Leaderboard(Measure.RATING).page_of(anna.pk) == 1
    assert Leaderboard(Measure.WINS).read(reader_id=anna.pk).own.rank == 1
