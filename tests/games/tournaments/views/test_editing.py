"""Edit changes only what was edited, and nothing that an organiser sends from a stale page does harm."""

from datetime import UTC, datetime, timedelta

import pytest

from games.tables.models import Preset
from games.tournaments import services
from games.tournaments.models import Tournament
from tests.games.tables.tables import client_of
from tests.games.tournaments.builders import (
    fresh,
    matches,
    organiser,
    planned,
    settle_round,
    soon,
    started,
    time_left,
)
from tests.games.tournaments.pages import values_in

pytestmark = pytest.mark.django_db


def opened(tournament, page="edit/", to=None):
    """Opens the form now, and gives what sends it with some changes."""
    client, path = client_of(organiser()), tournament.get_absolute_url()
    values = values_in(client.get(path + page).text)
    return lambda **changes: client.post(path + (to or page), values | changes, follow=True).text


def stored(tournament):
    row = Tournament.objects.values().get(pk=tournament.pk)
    return {name: value for name, value in row.items() if name != "revision"}


def delay(tournament):
    services.add_time(tournament_id=tournament.pk, extra=timedelta(minutes=5))


@pytest.mark.parametrize(
    "starts_at",
    [None, datetime(2026, 6, 1, 11, 58, 30, tzinfo=UTC), datetime(2026, 10, 25, 1, 20, tzinfo=UTC)],
    ids=["no start", "a start that is past but for its delay", "a repeated hour"],
)
def test_renaming_changes_nothing_else(clock, anna, starts_at):
    clock.now = datetime(2026, 6, 1, 12, tzinfo=UTC)
    house = Preset.objects.get(name="House")
    Preset.objects.update(may_be_rated=True)
    plan = {"starts_at": starts_at, "time_zone": "Europe/Berlin", "break_seconds": 45, "is_rated": True}
    tournament = planned([anna], preset=house, **plan)
    tournament.entries.update(is_checked_in=True)
    Preset.objects.filter(pk=house.pk).update(is_retired=True, may_be_rated=False, convention_values={})
    if starts_at:
        delay(tournament)
    before = stored(tournament)

    opened(tournament)(name="Renamed")

    assert stored(tournament) == before | {"name": "Renamed"}
    assert (tournament.entries.get().is_checked_in, tournament.notices.count()) == (True, 0)


@pytest.mark.parametrize(
    ("changes", "told"),
    [({"format": "knockout", "prizes": "100"}, "format, prizes"), ({"starts_at": ""}, "start")],
)
def test_new_terms_are_told_to_the_entrants_and_clear_their_check_ins(anna, boris, changes, told):
    tournament, words = planned([anna], bots=1, starts_at=soon(10), fee=10), f"has changed the terms: {told}."

    opened(tournament)(**changes)

    assert [entry.is_checked_in for entry in tournament.entries.ranked()] == [False, True]
    for path in ("/rules/", tournament.get_absolute_url(), f"{tournament.get_absolute_url()}?tab=log"):
        assert words in client_of(anna).get(path).text
    services.join(tournament_id=tournament.pk, user=boris)
    assert words not in client_of(boris).get("/rules/").text


def test_a_stale_form_keeps_what_was_changed_meanwhile():
    tournament = planned(starts_at=soon(60))
    send = opened(tournament)
    opened(tournament)(rounds=5)
    delay(tournament)

    send(name="Renamed")

    assert (fresh(tournament).name, fresh(tournament).rounds, time_left(tournament)) == ("Renamed", 5, 65)


def test_a_stale_form_that_edits_the_same_field_saves_nothing():
    tournament = planned()
    send = opened(tournament)
    opened(tournament)(rounds=5)

    assert "changed after you opened the form" in send(name="Renamed", rounds=7)
    assert (fresh(tournament).name, fresh(tournament).rounds) == ("Club night", 5)


def test_another_zone_moves_the_start(clock):
    clock.now = datetime(2026, 6, 1, tzinfo=UTC)
    tournament = planned(starts_at=datetime(2026, 6, 2, 19, tzinfo=UTC))

    opened(tournament)(time_zone="Asia/Kolkata")

    assert fresh(tournament).due_at == datetime(2026, 6, 2, 13, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rounds": 16}, "less than or equal to 15"),
        ({"repeat": 7}, "needs a start time"),
        ({"starts_at": "2001-01-01T10:00"}, "This time has passed"),
        ({"seen": "[1]"}, "This form is damaged"),
        ({"seen": "[" * 5000}, "This form is damaged"),
    ],
)
def test_a_bad_edit_names_its_fault(changes, message):
    tournament = planned()
    before = stored(tournament)

    assert message in opened(tournament)(**changes)
    assert stored(tournament) == before


def test_five_minutes_are_added_once_and_only_to_the_timer_that_was_in_view(trio):
    tournament = planned(trio, starts_at=soon(60), round_minutes=20)
    press, in_another_tab = (opened(tournament, "", to="control/") for _tab in range(2))
    press(action="add-time")
    assert "no more was added" in in_another_tab(action="add-time")
    assert time_left(tournament) == 65

    press = opened(tournament, "", to="control/")
    services.start(tournament_id=tournament.pk)
    press(action="add-time")
    assert time_left(tournament) == 20


def test_a_stale_correction_does_not_undo_another(trio):
    tournament = settle_round(started(trio), {})
    [match] = matches(tournament)
    first, second = (opened(tournament, f"tables/{match.pk}/correct/") for _tab in range(2))

    first(seat_0=50, reason="A slip")

    assert "corrected meanwhile" in second(seat_1=70, reason="Another")
    assert [result.score for result in match.results.all()] == [50, 0, 0]
