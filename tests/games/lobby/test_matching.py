import random
from datetime import timedelta
from functools import partial

import pytest
from django.db.models import F

from core.errors import Refused
from games.lobby import matching
from games.lobby.matching import unseen_match
from games.lobby.models import Seeker
from games.tables import services
from games.tables.domain.reasons import CasualReason
from games.tables.models import Preset, Status, Table
from ratings.models import Career, Pool
from tests.games.tables.tables import client_of, fresh, leave, move, race, wait


def seek(preset, *people):
    """Each joins the queue and their page answers. Gives the table that the last of them gets, if any."""
    for user in people:
        matching.seek(user=user, preset=preset)
        matching.keep_seeking(user_id=user.pk)
    matching.match_seekers()
    return unseen_match(people[-1].pk)


def arrive(table):
    for seat in table.roster:
        services.come_back(table_id=table.pk, user_id=seat.user_id)
    return fresh(table)


def rate(user, rating):
    Career.objects.create(user=user, pool=Pool.FULL, mu=25 + (rating - 1500) / 7)


def players(table):
    return {seat.user for seat in fresh(table).roster}


def test_the_third_seeker_starts_a_rated_game_for_all_three(classic, anna, boris, vera):
    assert seek(classic, anna, anna, boris) is None

    table = seek(classic, vera)

    assert (table.status, table.is_rated, table.stake) == (Status.PLAYING, True, 0)
    assert players(table) == {anna, boris, vera}
    assert seek(classic, anna) == matching.stop_seeking(user=boris) == table


def test_a_guest_makes_the_match_casual_and_the_table_says_so(classic, anna, boris, guest):
    table = seek(classic, anna, boris, guest)

    assert (table.is_rated, table.casual_reason) == (False, CasualReason.GUEST)
    assert "casual, because a guest plays in it" in client_of(anna).get(table.get_absolute_url()).text


def test_nobody_is_matched_before_their_page_has_answered(classic, trio, anna):
    for user in trio:
        matching.seek(user=user, preset=classic)

    matching.match_seekers()

    assert not Table.objects.exists()


def test_a_page_that_falls_silent_keeps_its_place(classic, anna, boris, vera):
    seek(classic, anna)
    since = Seeker.objects.get().since
    matching.step_aside(user_id=anna.pk)
    assert seek(classic, boris, vera) is None

    assert matching.keep_seeking(user_id=anna.pk).since == since
    matching.match_seekers()
    assert players(Table.objects.get()) == {anna, boris, vera}


def test_nobody_joins_the_queue_again_while_their_table_loads(classic, trio):
    table = seek(classic, *trio)

    assert seek(classic, *trio) == Table.objects.get() == table
    arrive(table)
    assert [matching.keep_seeking(user_id=user.pk) for user in trio] == [None] * 3
    assert not Seeker.objects.exists()


def test_a_match_that_somebody_never_sees_is_called_off_and_costs_nobody_anything(classic, trio):
    table = seek(classic, *trio)
    for seat in table.roster[:2]:
        services.come_back(table_id=table.pk, user_id=seat.user_id)
    assert move(table, "pass").game.turn == 2

    assert wait(table, seconds=29).status == Status.PLAYING
    table = wait(table, seconds=2)

    assert (table.status, table.state.leavers, Career.objects.count()) == (Status.CANCELLED, [], 0)
    assert "A player did not come to the table." in client_of(trio[0]).get(table.get_absolute_url()).text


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
    matching.stop_seeking(user=anna)
    Seeker.objects.update(seen_at=F("seen_at") - timedelta(seconds=9))

    assert seek(classic, vera, gleb) is None


def test_seats_are_random(classic, people):
    random.seed(1)
    openers = set()
    for _ in range(12):
        openers.add(arrive(seek(classic, *people[:3])).roster[0].user)

    assert openers == set(people[:3])


def test_a_match_that_is_long_over_is_not_handed_out_again(classic, people, anna, boris):
    leave(arrive(seek(classic, *people[:3])), *people[:3])

    assert seek(classic, anna) is None
    assert matching.stop_seeking(user=boris) is None


@pytest.mark.parametrize("change", [{"is_retired": True}, {"min_stake": 10}])
def test_a_preset_that_is_retired_or_needs_a_stake_matches_nobody(anna, change):
    seek(Preset.objects.get(name="House"), anna)
    Preset.objects.filter(name="House").update(**change)

    with pytest.raises(Refused, match="no longer offered"):
        seek(Preset.objects.get(name="House"), anna)


def test_four_at_once_make_one_table_and_one_waits(transactional_db, classic, people):
    race(*(partial(seek, classic, user) for user in people))

    assert len(players(Table.objects.get())) == 3
    assert Seeker.objects.count() == 1
