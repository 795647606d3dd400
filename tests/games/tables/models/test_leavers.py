from datetime import timedelta

import pytest
from django.db.models import F

from games.tables.models import Seat, Status
from games.tables.models.leavers import wait_before_rated
from tests.games.tables.tables import ME, after_one_deal, finish, leave, open_table, table_of


def walk_out(people, *, times=1, ago=timedelta(0)):
    """The first of them leaves games that the others play on."""
    tables = [leave(table_of(people[:3]), people[0]) for _ in range(times)]
    assert {table.status for table in tables} == {Status.PLAYING}
    Seat.objects.filter(table__in=tables).update(left_at=F("left_at") - ago)
    return tables


def minutes_to_wait(user):
    return round(wait_before_rated(user.pk) / timedelta(minutes=1))


def test_the_wait_grows_at_once_with_each_game_left_up_to_a_day(people, anna, boris):
    waits = [minutes_to_wait(anna)]
    for _ in range(7):
        walk_out(people)
        waits.append(minutes_to_wait(anna))

    assert waits == [0, 0, 5, 15, 60, 240, 1440, 1440]
    assert minutes_to_wait(boris) == 0


@pytest.mark.parametrize(("passed", "left"), [(10, 5), (16, 0)])
def test_the_wait_runs_out_and_the_end_of_the_game_does_not_renew_it(people, anna, passed, left):
    finish(walk_out(people, times=3, ago=timedelta(minutes=passed))[-1])

    assert minutes_to_wait(anna) == left


def test_leaving_is_forgotten_after_a_week(people, anna):
    walk_out(people, times=4, ago=timedelta(days=7, minutes=1))
    walk_out(people)

    assert minutes_to_wait(anna) == 0


@pytest.mark.parametrize(("is_rated", "minutes"), [(False, 0), (True, 5)])
def test_leaving_games_against_computers_earns_a_wait_only_if_they_are_rated(anna, is_rated, minutes):
    for _ in range(2):
        leave(after_one_deal(open_table(anna, [ME, "easy", "easy"], is_rated=is_rated)), anna)

    assert minutes_to_wait(anna) == minutes


def test_games_that_were_called_off_earn_no_wait(people, anna):
    for table in walk_out(people, times=2):
        leave(table, *people[1:3])

    assert minutes_to_wait(anna) == 0
