"""The banner over every page, which tells an entrant what to do next."""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from django.utils import timezone

from games.tables.models import Status as TableStatus
from games.tournaments.models import LIVE, Entry, Match, Notice, Status, Tournament

SOON = timedelta(hours=1)
ANNOUNCED_FOR = timedelta(minutes=10)
MOST_TOURNAMENTS = 10


class Step(StrEnum):
    GO_TO_TABLE = auto()
    CHECK_IN = auto()
    WAIT_FOR_START = auto()
    WAIT_FOR_TABLES = auto()
    WAIT_FOR_ROUND = auto()
    WAIT_FOR_ORGANISER = auto()


class Call(NamedTuple):
    tournament: Tournament
    step: Step
    match: Match | None = None
    at: datetime | None = None


@dataclass(frozen=True)
class Banner:
    """`here` is the path of the page that it is on: it never points to where the reader already is."""

    here: str
    calls: list[Call]
    announcement: Notice | None
    new_terms: Notice | None
    changes_at: datetime | None

    @classmethod
    def of(cls, user_id: int | None, here: str) -> Banner | None:
        """None, after one query, for somebody who is in no coming or running tournament."""
        now = timezone.now()
        entered = Entry.objects.of(user_id).filter(
            tournament__status__in=LIVE, has_withdrawn=False, is_removed=False
        )
        entries = list(entered.select_related("tournament").order_by("-tournament__round")[:MOST_TOURNAMENTS])
        if not entries:
            return None
        tournaments = [entry.tournament for entry in entries]
        calls = [call for entry in entries if (call := call_to(entry)) and not _is_at(call, here)]
        urgent = [call for call in calls if call.step in (Step.GO_TO_TABLE, Step.CHECK_IN)]
        announcements = Notice.objects.filter(
            tournament__in=[
                tournament for tournament in tournaments if here != tournament.get_absolute_url()
            ],
            kind=Notice.Kind.ANNOUNCEMENT,
            at__gt=now - ANNOUNCED_FOR,
        )
        announcement = announcements.select_related("tournament").first()
        new_terms = new_terms_for(each for each in entries if here != each.tournament.get_absolute_url())
        changes_at = next_change(now, tournaments, announcement.at + ANNOUNCED_FOR if announcement else None)
        return cls(here, urgent or calls[:1], announcement, new_terms, changes_at)

    @property
    def version(self) -> str:
        calls = [
            (call.tournament.pk, call.tournament.name, call.tournament.round, call.step, call.at)
            for call in self.calls
        ]
        tables = [call.match.table_id for call in self.calls if call.match]
        notices = [notice.pk for notice in (self.announcement, self.new_terms) if notice]
        return str(zlib.crc32(repr((calls, tables, notices)).encode()))


def next_change(
    since: datetime, tournaments: Iterable[Tournament], *others: datetime | None
) -> datetime | None:
    """The next moment at which check-in opens or a start comes near, or the next of the `others`.

    `since` is from before the page was read, or a moment that passed meanwhile would never be shown.
    """
    coming = [each for each in tournaments if each.is_coming]
    moments = [at for each in coming for at in (each.check_in_opens_at, each.due_at and each.due_at - SOON)]
    return min((at for at in [*moments, *others] if at and at > since), default=None)


def new_terms_for(entries: Iterable[Entry]) -> Notice | None:
    """The latest change of terms under any of these entries, until its tournament starts."""
    changed = [entry.tournament for entry in entries if entry.has_new_terms and entry.tournament.is_coming]
    notices = Notice.objects.filter(tournament__in=changed, kind=Notice.Kind.NEW_TERMS)
    return notices.select_related("tournament").first()


def call_to(entry: Entry) -> Call | None:
    tournament = entry.tournament
    if not (tournament.is_live and entry.is_playing):
        return None
    if tournament.is_coming:
        if tournament.is_checking_in and not entry.is_checked_in:
            return Call(tournament, Step.CHECK_IN, at=tournament.due_at)
        return Call(tournament, Step.WAIT_FOR_START, at=tournament.due_at) if _is_near(tournament) else None
    if tournament.status == Status.PLAYING:
        match = tournament.matches.filter(
            round=tournament.round,
            table__status=TableStatus.PLAYING,
            table__seats__user__tournament_entries=entry,
            table__seats__left_at=None,
        ).first()
        return Call(tournament, Step.GO_TO_TABLE, match) if match else Call(tournament, Step.WAIT_FOR_TABLES)
    if tournament.paused_at:
        return Call(tournament, Step.WAIT_FOR_ORGANISER)
    return Call(tournament, Step.WAIT_FOR_ROUND, at=tournament.due_at) if tournament.has_more_rounds else None


def _is_near(tournament: Tournament) -> bool:
    """A tournament with no time may start at any moment."""
    return tournament.due_at is None or tournament.due_at - timezone.now() < SOON


def _is_at(call: Call, here: str) -> bool:
    return here == (call.match or call.tournament).get_absolute_url()
