"""A club's weekly time: setting it, the reminder, and the calendar feed."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from icalendar import Calendar, Event

from accounts import clubs
from accounts.events import ClubChanged
from accounts.models import Club, User
from accounts.notifications import Kind
from core.events import emit
from games.seasons.models import Meeting
from games.tournaments.models import LIVE

REMINDER = timedelta(minutes=30)
DURATION = timedelta(hours=2)


@transaction.atomic
def set_meeting(*, club_id: str, user: User, weekday: int | None, at: time | None, time_zone: str) -> None:
    """`weekday` is 0 for Monday, or None for no meeting."""
    clubs.check_leader(user, club_id)
    Meeting.objects.filter(club=club_id).delete()
    if weekday is not None and at is not None:
        today = timezone.localdate(timezone=ZoneInfo(time_zone))
        day = today + timedelta(days=(weekday - today.weekday()) % 7)
        first_at = datetime.combine(day, at, ZoneInfo(time_zone))
        meeting = Meeting(club_id=club_id, first_at=first_at, time_zone=time_zone)
        meeting.remind_at = meeting.next_at - REMINDER
        meeting.save()
    emit(ClubChanged(club_id))


@transaction.atomic
def remind(club_id: str) -> None:
    """A reminder that fell into downtime is dropped once the meeting has begun."""
    club, now = clubs.lock(club_id), timezone.now()
    for meeting in Meeting.objects.filter(club=club, remind_at__lte=now):
        if (begins := meeting.remind_at + REMINDER) > now:
            occasion = f"meeting:{begins:%Y%m%d}"
            clubs.tell(club, club.members.user_ids(), occasion, kind=Kind.MEETING, until=begins + REMINDER)
        meeting.remind_at = meeting.next_after(max(begins, now)) - REMINDER
        meeting.save()


def feed(club: Club, origin: str) -> bytes:
    """The meeting and the planned tournaments, as iCalendar. It holds neither the notice nor the invite."""
    calendar = Calendar()
    for name, value in {"prodid": "-//Thousand//Clubs//EN", "version": "2.0", "x-wr-calname": club}.items():
        calendar.add(name, str(value))

    def add(summary: str, path: str, start: datetime, **more: object) -> None:
        event, link = Event(), origin + path
        facts = {"uid": link, "url": link, "summary": summary, "dtstart": start, "duration": DURATION}
        for name, value in (facts | {"dtstamp": timezone.now()} | more).items():
            event.add(name, value)
        calendar.add_component(event)

    for meeting in Meeting.objects.filter(club=club):
        start = meeting.first_at.astimezone(ZoneInfo(meeting.time_zone))
        add(club.name, club.get_absolute_url(), start, rrule={"freq": "weekly"})
    for tournament in club.tournaments.filter(status__in=LIVE):
        if begins := tournament.started_at or tournament.due_at:
            add(str(tournament), tournament.get_absolute_url(), begins)
    calendar.add_missing_timezones(first_date=club.created_at.date())
    return bytes(calendar.to_ical())
