import pytest
from django.utils import timezone

from ratings import chart
from ratings.chart import Chart
from ratings.models import Pool
from tests.ratings.games import finish, players


def chart_of(*ratings):
    return Chart(ratings, timezone.now(), timezone.now())


def test_the_line_runs_between_round_ratings():
    drawn = chart_of(1500, 1560, 1485)
    assert [rating for rating, _ in drawn.grid] == [1480, 1500, 1520, 1540, 1560]
    assert drawn.line == "0.0,75.0 50.0,0.0 100.0,93.8"


def test_a_flat_line_still_has_a_scale():
    assert chart_of(1500, 1500).grid == [(1500, "100.0"), (1510, "0.0")]


@pytest.mark.django_db
def test_it_has_the_latest_rated_games_of_one_pool(monkeypatch):
    monkeypatch.setattr(chart, "MAX_GAMES", 2)
    anna, boris = players("Anna", "Boris")
    first, second, third = (finish(anna, boris)[0] for _ in range(3))
    finish(anna, "easy", rated=False)
    finish(anna, "easy", pool=Pool.SOLO)
    start = 1500 + first
    assert Chart.of(anna.pk, Pool.FULL).ratings == [start, start + second, start + second + third]
    assert Chart.of(anna.pk, Pool.SHORT) is None
