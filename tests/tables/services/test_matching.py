import random
from datetime import timedelta
from functools import partial

import pytest
from django.db.models import F

from games.tables import services
from games.tables.errors import Refused
from games.tables.models import Preset, Seeker, Status, Table
from ratings.models import Career, Pool
from tests.tables.tables import fresh, leave, race


def seek(preset, *people):
    """The table that the last of them gets, if any."""
    return [services.seek(user=user, preset=preset).table for user in people][-1]


def rate(user, rating):
    Career.objects.create(user=user, pool=Pool.FULL, mu=25 + (rating - 1500) / 7)


def players(table):
    return {seat.user for seat in fresh(table).roster}


def test_the_third_seeker_starts_a_rated_game_for_all_three(classic, anna, boris, vera):
    assert seek(classic, anna, anna, boris) is None

    table = seek(classic, vera)

    assert (table.status, table.is_rated, table.stake) == (Status.PLAYING, True, 0)
    assert players(table) == {anna, boris, vera}
    assert seek(classic, anna) == services.stop_seeking(user=boris) == table


def test_a_guest_makes_the_match_casual(classic, anna, boris, guest):
    assert not seek(classic, anna, boris, guest).is_rated


def test_each_preset_has_its_own_queue(classic, anna, boris, vera):
    quick = Preset.objects.get(name="Quick")
    seek(classic, anna)

    assert seek(quick, boris, vera) is None
    assert seek(quick, anna).conventions.deal_limit == 12


def test_near_ratings_are_seated_together(classic, people, anna, boris, vera, gleb):
    for user, rating in zip(people, [1500, 1900, 1560, 1450], strict=True):
        rate(user, rating)

    assert seek(classic, anna, boris, vera) is None
    assert players(seek(classic, gleb, anna)) == {anna, vera, gleb}


def test_near_widens_by_20_a_second(classic, anna, boris, vera):
    rate(anna, 2000)
    assert seek(classic, anna, boris, vera) is None

    Seeker.objects.update(since=F("since") - timedelta(seconds=21))

    assert players(seek(classic, anna)) == {anna, boris, vera}


def test_those_who_stopped_or_closed_the_page_are_not_seated(classic, anna, boris, vera, gleb):
    seek(classic, anna, boris)
    services.stop_seeking(user=anna)
    Seeker.objects.update(seen_at=F("seen_at") - timedelta(seconds=9))

    assert seek(classic, vera, gleb) is None


def test_seats_are_random(classic, people):
    random.seed(1)
    openers = set()
    for _ in range(12):
        openers.add(seek(classic, *people[:3]).roster[0].user)
        Seeker.objects.all().delete()

    assert openers == set(people[:3])


def test_a_match_that_is_long_over_is_not_handed_out_again(classic, people, anna, boris):
    leave(seek(classic, *people[:3]), *people[:3])

    assert seek(classic, anna) is None
    assert services.stop_seeking(user=boris) is None


@pytest.mark.parametrize("change", [{"is_retired": True}, {"min_stake": 10}])
def test_a_preset_that_is_retired_or_needs_a_stake_matches_nobody(anna, change):
    seek(Preset.objects.get(name="House"), anna)
    Preset.objects.filter(name="House").update(**change)

    with pytest.raises(Refused, match="no longer offered"):
        seek(Preset.objects.get(name="House"), anna)


def test_four_at_once_make_one_table_and_one_waits(transactional_db, classic, people):
    race(*(partial(seek, classic, user) for user in people))

    assert len(players(Table.objects.get())) == 3
    assert Seeker.objects.filter(table=None).count() == 1
