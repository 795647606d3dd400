from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection

from accounts.models import User
from games.bots import Level
from ratings.models import Career, Game, Pool, Standing
from ratings.services import Statistics, rating_of
from ratings.skill import Shown, bot_rating
from tests.ratings.games import finish, finisher, players

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]

NOON = datetime(2026, 3, 4, 12, tzinfo=UTC)


@pytest.fixture
def trio():
    return players("Anna", "Boris", "Vera")


def standing(user, period="all"):
    return Standing.objects.get(user=user, period=period)


def test_a_newcomer_has_1500_and_is_provisional(trio):
    assert str(rating_of(trio[0].pk, Pool.FULL)) == "1500?"


def test_a_first_game_moves_ratings_as_plackett_luce_says(trio):
    # Shown points per unit of surprise: 7 × σ² / √(3 × (σ² + β²)) = 15.06. Surprises: 2/3, 1/6 and -5/6.
    assert finish(*trio) == [10, 3, -13]
    assert [rating_of(user.pk, Pool.FULL).value for user in trio] == [1510, 1503, 1487]


def test_changes_come_in_the_order_of_the_finishers(trio):
    anna, boris, vera = trio
    assert finish(finisher(anna, 3), finisher(boris, 1), finisher(vera, 2)) == [-13, 10, 3]


def test_a_shared_first_place_is_a_draw_and_a_win_for_both(trio):
    anna, boris, vera = trio
    first, second, last = finish(finisher(anna, 1), finisher(boris, 1), finisher(vera, 3))
    assert first == second > 0 > last
    assert [standing(user).wins for user in trio] == [1, 1, 0]


def test_pools_are_rated_apart(trio):
    finish(*trio, pool=Pool.SHORT)
    assert [rating_of(trio[0].pk, pool).value for pool in Pool] == [1500, 1510, 1500, 1500]


def test_a_rating_is_provisional_until_the_twentieth_game(trio):
    for _ in range(19):
        finish(trio[0], "easy", "easy", pool=Pool.SOLO)
    assert rating_of(trio[0].pk, Pool.SOLO).is_provisional
    finish(trio[0], "easy", "easy", pool=Pool.SOLO)
    assert str(rating_of(trio[0].pk, Pool.SOLO)).isdigit()
    assert not standing(trio[0]).is_provisional


def test_a_game_recorded_twice_counts_once(trio):
    assert finish(*trio, key="same") == finish(*trio, key="same") == [10, 3, -13]
    assert (standing(trio[0]).games, Career.objects.get(user=trio[0]).games) == (1, 1)


def test_beating_stronger_computers_gains_more(trio):
    easy = finish(trio[0], "easy", "easy", pool=Pool.SOLO)
    medium = finish(trio[1], "medium", "medium", pool=Pool.SOLO)
    assert 0 < easy[0] < medium[0]
    assert easy[1:] == medium[1:] == [None, None]


def test_every_computer_level_has_a_rating_above_the_one_before():
    ratings = [bot_rating(level) for level in Level]
    assert ratings == sorted(set(ratings))


def test_a_casual_game_among_accounts_counts_for_wins_and_points_only(trio):
    anna, boris, _ = trio
    changes = finish(finisher(anna, 1, points=40), finisher(boris, 2, points=-40), rated=False)
    assert changes == [None, None]
    assert (standing(anna).wins, standing(anna).points, standing(anna).rating) == (1, 40, None)
    assert rating_of(anna.pk, Pool.FULL) == Shown(1500, is_provisional=True)


def test_games_with_guests_and_casual_games_with_computers_make_only_statistics(trio):
    anna, boris, _ = trio
    guest = User.objects.create(username="guest-1", is_guest=True)
    finish(guest, anna, boris, rated=False)
    finish(anna, boris, "easy", rated=False)
    finish(anna, "easy", "easy", pool=Pool.SOLO, rated=False)
    assert not Standing.objects.exists()
    assert Career.objects.get(user=guest).wins == 1
    assert Career.objects.get(user=anna, pool=Pool.FULL).games == 2


def test_tallies_add_up(trio):
    statistics = Statistics(
        deals=9, contracts=3, contracts_made=2, contract_total=345, marriages=4, bolts=1, barrels=1
    )
    for _ in range(2):
        finish(finisher(trio[0], 1, statistics=statistics), trio[1])
    career = Career.objects.get(user=trio[0])
    assert [getattr(career, name) for name in vars(statistics)] == [18, 6, 4, 690, 8, 2, 2]


def test_only_three_games_a_day_among_the_same_accounts_count(trio):
    anna, boris, vera = trio
    finish(anna, boris, vera, at=NOON)
    finish(vera, anna, boris, at=NOON, pool=Pool.SHORT)
    finish(boris, vera, anna, at=NOON, rated=False)
    assert finish(anna, boris, vera, at=NOON.replace(hour=23, minute=59)) == [None] * 3
    assert Standing.objects.get(user=anna, pool=Pool.FULL, period="all").games == 2
    assert None not in finish(anna, boris, at=NOON)
    assert None not in finish(anna, boris, vera, at=NOON + timedelta(hours=12))


def test_a_game_adds_to_its_iso_week_its_month_and_all_time(trio):
    finish(*trio, at=datetime(2026, 12, 31, tzinfo=UTC))
    finish(*trio, at=datetime(2027, 1, 1, tzinfo=UTC))
    wins = dict(trio[0].standings.values_list("period", "wins"))
    assert wins == {"2026-W53": 2, "2026-12": 1, "2027-01": 1, "all": 2}


def test_the_last_to_leave_has_not_won(trio):
    finish(finisher(trio[0], 1, has_left=True), finisher(trio[1], 2, has_left=True))
    assert standing(trio[0]).wins == 0


@pytest.mark.django_db(transaction=True)
def test_games_that_end_at_once_are_each_counted_once_and_within_the_limit(trio):
    def record(number):
        try:
            finish(*(trio if number % 4 < 2 else trio[::-1]), key=f"game-{number // 2}", at=NOON)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(record, range(12)))
    assert Game.objects.count() == 6
    assert list(Career.objects.values_list("games", "rated_games")) == [(6, 3)] * 3
