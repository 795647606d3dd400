from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from accounts import clubs
from games.seasons import meetings
from games.seasons.jobs import keep_time
from games.seasons.models import Meeting
from tests.games.tables.tables import client_of

# A Monday. Warsaw's clocks go forward on the Sunday after it.
MONDAY = datetime(2027, 3, 22, 12, tzinfo=UTC)
FRIDAY = datetime(2027, 3, 26, 18, tzinfo=UTC)
NEXT_FRIDAY = datetime(2027, 4, 2, 17, tzinfo=UTC)


@pytest.fixture
def at(monkeypatch, club, anna):
    """The club meets on Fridays at 19:00 in Warsaw. Gives a function that moves time and runs the job."""

    def move_to(moment):
        monkeypatch.setattr(timezone, "now", lambda: moment)
        keep_time.run("")

    move_to(MONDAY)
    meetings.set_meeting(club_id=club.pk, user=anna, weekday=4, at=time(19), time_zone="Europe/Warsaw")
    return move_to


def test_members_are_reminded_once_and_the_hour_outlasts_a_change_of_the_clocks(at, boris):
    counts = []
    for minutes in (31, 30, 29):
        at(FRIDAY - timedelta(minutes=minutes))
        counts.append(boris.notifications.filter(kind="meeting").count())

    assert counts == [0, 1, 1]
    assert Meeting.objects.get().remind_at == NEXT_FRIDAY - timedelta(minutes=30)


def test_a_reminder_that_fell_into_downtime_is_dropped(at, boris):
    at(FRIDAY + timedelta(days=1))

    assert not boris.notifications.exists()
    assert Meeting.objects.get().next_at == NEXT_FRIDAY


def test_the_feed_repeats_in_the_clubs_zone_and_ends_with_the_membership(at, client, club, boris):
    address = f"/clubs/{club.pk}/calendar/{club.members.get(user=boris).feed_key}.ics"
    calendar = Calendar.from_ical(client.get(address).content)

    [event] = calendar.events
    assert (event.start, event["rrule"]["freq"], event["summary"]) == (FRIDAY, ["WEEKLY"], "Friday Aces")
    assert [zone["tzid"] for zone in calendar.timezones] == ["Europe/Warsaw"]
    clubs.leave(club_id=club.pk, user=boris)
    assert client.get(address).status_code == 404


def test_each_part_of_the_settings_is_saved_alone_or_says_what_is_wrong(club, anna):
    def save(part, **fields):
        return client_of(anna).post(f"/clubs/{club.pk}/settings/", {"save": part, **fields}, follow=True).text

    tomorrow = timezone.now().date() + timedelta(days=1)
    assert "Give the time" in save("meeting", weekday=0, time_zone="UTC")
    assert "Monday, 20:30" in save("meeting", weekday=0, at="20:30", time_zone="UTC")
    assert "Bring &lt;tea&gt;" in save("about", name="Aces", notice="Bring <tea>")
    assert "within the next year" in save("ending", number=1, last_day="9999-12-31")
    assert f"{tomorrow}T23:59:59" in save("ending", number=1, last_day=tomorrow)
    assert "Every week" not in save("meeting", weekday="", time_zone="UTC")
