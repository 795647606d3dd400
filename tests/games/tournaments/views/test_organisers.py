from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.tables.models import Preset
from games.tournaments.models import ORGANISE, Status, Tournament
from tests.games.tables.tables import client_of, person
from tests.games.tournaments.builders import (
    entry_of,
    fresh,
    matches,
    organiser,
    planned,
    settle_round,
    standings,
    started,
)

pytestmark = pytest.mark.django_db


def plan(**changes):
    return {
        "name": "Friday",
        "preset": Preset.objects.default().pk,
        "format": "swiss",
        "rounds": 3,
        "deals": 6,
        "round_minutes": 25,
        "break_seconds": 60,
        "time_zone": "Asia/Tokyo",
        "repeat": 0,
        "fill_to": 0,
        "fee": 0,
        "prizes": "100",
    } | changes


def post(tournament, route, user, **data):
    return client_of(user).post(f"{tournament.get_absolute_url()}{route}/", data, follow=True)


def test_the_start_is_typed_and_shown_again_in_the_chosen_zone(olga):
    day = timezone.now().date() + timedelta(days=2)
    client_of(olga).post("/tournaments/new/", plan(starts_at=f"{day}T19:30"))

    tournament = Tournament.objects.get(organiser=olga)
    assert tournament.starts_at == tournament.due_at == datetime.combine(day, time(10, 30), UTC)
    assert f'value="{day}T19:30"' in client_of(olga).get(f"{tournament.get_absolute_url()}edit/").text


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"starts_at": "2001-01-01T10:00"}, "This time has passed"),
        ({"starts_at": "0001-01-01T00:00"}, "This time has passed"),
        ({"starts_at": "9999-12-31T23:59"}, "within a year"),
        ({"repeat": 7}, "needs a start time"),
        ({"rounds": 16}, "less than or equal to 15"),
        ({"deals": 0}, "greater than or equal to 1"),
        ({"time_zone": "Moon/Base"}, "not one of the available choices"),
    ],
)
def test_a_bad_plan_names_its_fault_and_keeps_what_was_typed(olga, changes, message):
    html = client_of(olga).post("/tournaments/new/", plan(**changes)).text

    assert message in html
    assert 'value="Friday"' in html
    assert not Tournament.objects.filter(organiser=olga).exists()


def test_only_an_organiser_creates_and_only_an_tournaments_own_organiser_manages(trio, anna):
    assert client_of(anna).post("/tournaments/new/", plan()).status_code == 403
    tournament = started(trio)
    routes = ["edit", "control", "announce", "computers", "cancel"]
    routes += [
        f"entries/{entry_of(tournament, anna).pk}/remove",
        f"tables/{matches(tournament)[0].pk}/correct",
    ]

    for user in (anna, organiser("Rival")):
        assert {post(tournament, route, user, action="pause").status_code for route in routes} == {403}
    assert post(tournament, "control", person("Root", is_superuser=True, is_staff=True), action="pause")
    assert fresh(tournament).paused_at


def test_an_organiser_runs_a_tournament_from_its_forms(trio, anna, olga):
    tournament = planned(trio[:2])
    assert "needs 3 players" in post(tournament, "control", olga, action="start").text
    post(tournament, "edit", olga, **plan(name="Renamed", deals=1))
    post(tournament, "computers", olga, count=1, level="easy")
    post(tournament, "control", olga, action="start")
    assert "Tea!" in post(tournament, "announce", olga, text="Tea!").text

    settle_round(tournament, {})
    [match] = matches(tournament)
    scores = {
        f"seat_{result.seat}": 90 if result.entry.user == anna else "" for result in match.results.all()
    }
    assert "is required" in post(tournament, f"tables/{match.pk}/correct", olga, **scores).text
    post(tournament, f"tables/{match.pk}/correct", olga, reason="Typo", **scores)
    assert standings(tournament)[0] == ("Anna", 6)

    post(tournament, f"entries/{entry_of(tournament, anna).pk}/remove", olga, reason="Asked to")
    assert "Power cut" in post(tournament, "cancel", olga, reason="Power cut").text
    assert (fresh(tournament).name, fresh(tournament).status) == ("Renamed", Status.CANCELLED)
    log = client_of(None).get(tournament.get_absolute_url(), {"tab": "log"}).text
    assert all(words in log for words in ("Typo", "Asked to", "Power cut"))


@pytest.mark.parametrize("action", ["", "dance", "end-break x"])
def test_an_unknown_button_is_a_bad_request(olga, action):
    assert post(planned(), "control", olga, action=action).status_code == 400


def test_one_checkbox_in_the_admin_grants_and_takes_away_organising(anna):
    admin = client_of(person("Root", is_superuser=True, is_staff=True))
    address, form = f"/admin/accounts/user/{anna.pk}/change/", {"username": "Anna", "is_active": "on"}
    assert "May organise tournaments" in admin.get(address).text

    admin.post(address, form | {"may_organise": "on"})
    anna = User.objects.get(pk=anna.pk)
    assert (anna.has_perm(ORGANISE), anna.is_staff) == (True, False)

    admin.post(address, form | {"user_permissions": anna.user_permissions.get().pk})
    assert not User.objects.get(pk=anna.pk).has_perm(ORGANISE)
