from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import clubs
from core.errors import Refused
from games.scorepad import services as scorepads
from games.seasons import disputes, turnover
from tests.games.seasons.builders import begun, enter, game_of, played, points, running, written
from tests.games.tables.tables import client_of

AS_WRITTEN = {"Anna": 5, "Boris": 3, "Вера": 1}
NOTHING = dict.fromkeys(AS_WRITTEN, 0)


@pytest.fixture
def pad(club, trio):
    return written(club, trio)


def news(user):
    return [each.facts["news"] for each in user.notifications.filter(kind="club").order_by("pk")]


def correct(pad, user):
    """Now Vera is second, and Boris third."""
    enter(pad, user, (100, 5, 15), replaces=pad.deals.get().version)


def rule(pad, user, *, stands):
    disputes.rule(game=game_of(pad), user=user, stands=stands, revision=game_of(pad).revision)


def test_the_named_are_told_of_a_scorepad_and_then_of_its_result(club, trio, anna, boris):
    pad = enter(begun(club, trio), anna, (100, 15, 5))
    assert (news(anna), news(boris), points(running(club))) == ([], ["named"], NOTHING)

    scorepads.stop(pad_id=pad.pk, user_id=anna.pk, is_stopped=True)
    assert (news(boris), points(running(club))) == (["result"], AS_WRITTEN)


def test_a_correction_changes_the_table_and_playing_on_clears_it(club, pad, anna):
    correct(pad, anna)
    assert points(running(club)) == {"Anna": 5, "Вера": 3, "Boris": 1}

    scorepads.stop(pad_id=pad.pk, user_id=anna.pk, is_stopped=False)
    assert points(running(club)) == NOTHING


@pytest.mark.parametrize(
    ("answer", "table", "told"), [({"stands": "on"}, AS_WRITTEN, "confirmed"), ({}, NOTHING, "struck")]
)
def test_an_objection_holds_the_result_until_an_organiser_decides(
    club, pad, anna, boris, answer, table, told
):
    page = game_of(pad).get_absolute_url()
    client_of(boris).post(page, {"object": "", "reason": "I <b>won"})
    ruling = {"revision": game_of(pad).revision, **answer}
    assert "owner and organisers" in client_of(boris).post(page, ruling).text
    assert (news(anna), points(running(club))) == (["objected"], NOTHING)
    assert "I &lt;b&gt;won" in client_of(anna).get(page).text

    client_of(anna).post(page, ruling)

    assert (news(anna), news(boris), points(running(club))) == ([], [told], table)
    assert not disputes.may_object(game_of(pad), boris)


def test_a_correction_reopens_a_confirmed_result_and_makes_a_ruling_stale(pad, anna, boris):
    disputes.object_to(game=game_of(pad), user=boris, reason="")
    rule(pad, anna, stands=True)
    seen = game_of(pad)
    correct(pad, anna)

    assert disputes.may_object(game_of(pad), boris)
    with pytest.raises(Refused, match="has changed"):
        disputes.rule(game=seen, user=anna, stands=False, revision=seen.revision)


def test_a_correction_does_not_undo_a_striking_out(club, pad, anna):
    rule(pad, anna, stands=False)
    correct(pad, anna)

    assert points(running(club)) == NOTHING


def test_a_past_season_ignores_corrections_and_takes_objections_for_a_week(club, pad, anna, boris, vera):
    played(club, [vera, boris, anna])
    turnover.end_season(club_id=club.pk, user=anna, number=1)
    past = club.seasons.get(number=1)
    correct(pad, anna)
    assert (set(points(past).values()), points(running(club))) == ({6}, NOTHING)

    club.seasons.filter(number=1).update(ends_at=timezone.now() - timedelta(days=7))
    assert not disputes.may_object(game_of(pad), boris)
    club.seasons.filter(number=1).update(ends_at=timezone.now() - timedelta(days=6))
    disputes.object_to(game=game_of(pad), user=boris, reason="")
    assert points(past) == {"Вера": 5, "Boris": 3, "Anna": 1}


def test_a_keeper_who_has_left_the_club_no_longer_writes(club, pad, anna):
    clubs.leave(club_id=club.pk, user=anna)

    with pytest.raises(scorepads.NotKeeper):
        correct(pad, anna)
