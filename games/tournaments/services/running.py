"""An event's course: the start, each round and its break, and the end."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.errors import Refused
from games.bots import Level
from games.tables import services as tables
from games.tables.models import LIVE, Table
from games.tournaments.models import Entry, Match, Notice, Status, Tournament
from games.tournaments.models.entries import EntryQuerySet
from games.tournaments.models.events import MIN_ENTRANTS
from games.tournaments.services import planning, pot, scoring
from games.tournaments.services.changes import lock, lock_live, save, web_down_since
from games.tournaments.services.entering import enter_computers
from games.tournaments.services.pairing import replay_voided, seat_next_round

# A start that is this late fell into downtime, so people first get a while to come back and check in.
MISSED_START = timedelta(minutes=1)
POSTPONEMENT = timedelta(minutes=5)


def advance(*, tournament_id: str) -> None:
    """Take the steps that are due. Safe to call twice, early, late, or from two workers at once."""
    _unseal_if_all_over(tournament_id)
    _take_due_steps(tournament_id)


def _unseal_if_all_over(tournament_id: str) -> None:
    """A transaction for each table: one for all would lock many players' ratings, in no order."""
    statuses = dict(_sealed_tables(tournament_id).values_list("pk", "status"))
    if not statuses or any(status in LIVE for status in statuses.values()):
        return
    if (
        not Match.objects.voided()
        .filter(tournament=tournament_id, tournament__status=Status.PLAYING)
        .exists()
    ):
        for table_id in statuses:
            tables.unseal(table_id=table_id)


@transaction.atomic
def _take_due_steps(tournament_id: str) -> None:
    event = lock(tournament_id)
    if event.is_coming and _is_time(event):
        _start_on_schedule(event)
        save(event)
    if event.status == Status.PLAYING and _watch_round(event):
        save(event)
    if event.status == Status.BREAK and _is_time(event):
        _end_break(event)
        save(event)
    if event.status == Status.CANCELLED and event.is_due and not _has_sealed_tables(event):
        event.due_at = None
        save(event)


@transaction.atomic
def start(*, tournament_id: str) -> None:
    """Start the event now. Asking again changes nothing."""
    event = lock_live(tournament_id)
    if not event.is_coming:
        return
    if (count := _turnout(event)) < MIN_ENTRANTS:
        message = _("A tournament needs %(least)d players who are ready, and this one has %(count)d.")
        raise Refused(message % {"least": MIN_ENTRANTS, "count": count})
    _begin(event)
    save(event)


def call_off(event: Tournament) -> None:
    """Sealed tables are left to `advance`, and the event stays due until that has opened them."""
    for table_id in _tables_in_play(event):
        tables.void_table(table_id=table_id)
    pot.refund(event, event.entries.all())
    _close(event, Status.CANCELLED)
    if _has_sealed_tables(event):
        event.due_at = event.finished_at


def _is_time(event: Tournament) -> bool:
    """Nothing starts, and no time runs out, while the players cannot reach the portal."""
    return event.is_due and not web_down_since()


def _tables_in_play(event: Tournament) -> list[str]:
    """In the order in which tables are locked."""
    return list(event.matches.filter(is_over=False).order_by("table_id").values_list("table_id", flat=True))


def _present(event: Tournament) -> EntryQuerySet:
    """Before check-in opens, nobody can be blamed for not having checked in."""
    entries = event.entries.playing().exclude(user__banned_until__gt=timezone.now())
    return entries.filter(is_checked_in=True) if event.is_checking_in else entries


def _turnout(event: Tournament) -> int:
    count = _present(event).count()
    return max(count, event.fill_to) if count else 0


def _start_on_schedule(event: Tournament) -> None:
    now = timezone.now()
    if event.repeat and not event.entries.exists():
        # Nobody wanted this one, so it becomes the next and leaves nothing behind.
        planning.move_on(event)
    elif event.due_at and now - event.due_at > MISSED_START:
        event.due_at = now + POSTPONEMENT
    elif _turnout(event) >= MIN_ENTRANTS:
        _begin(event)
    else:
        event.notices.create(kind=Notice.Kind.TOO_FEW)
        planning.plan_next(event)
        call_off(event)


def _begin(event: Tournament) -> None:
    absent = event.entries.playing().exclude(pk__in=_present(event))
    pot.refund(event, absent)
    absent.delete()
    enter_computers(event, max(0, event.fill_to - event.entries.playing().count()), Level.MEDIUM)
    entries = list(event.entries.playing())
    secrets.SystemRandom().shuffle(entries)
    for lot, entry in enumerate(entries, start=1):
        entry.lot = lot
    Entry.objects.bulk_update(entries, ["lot"])
    event.entries.playing().update(is_checked_in=True)
    planning.plan_next(event)
    event.started_at = timezone.now()
    seat_next_round(event)


def _watch_round(event: Tournament) -> bool:
    """False if nothing has changed."""
    has_news = replay_voided(event) | scoring.collect(event)
    in_play = _tables_in_play(event)
    if not in_play and not _has_sealed_tables(event):
        _end_round(event)
    elif _is_time(event):
        for table_id in in_play:
            tables.make_this_deal_last(table_id=table_id)
        event.due_at = None
    else:
        return has_news
    return True


def _end_round(event: Tournament) -> None:
    event.scored_round = event.round
    scoring.award(event, event.round)
    scoring.rank(event)
    # Paid prizes cannot be taken back, so a last break leaves time to correct a result.
    needs_break = event.has_more_rounds or event.fee
    event.status = Status.BREAK
    event.due_at = event.timer_now
    if needs_break:
        event.due_at += timedelta(seconds=event.break_seconds * settings.THOUSAND_PACE)


def _end_break(event: Tournament) -> None:
    if event.has_more_rounds:
        seat_next_round(event)
    else:
        scoring.rank(event)  # a ban may have begun or ended since the last round
        pot.pay_prizes(event)
        _close(event, Status.FINISHED)


def _has_sealed_tables(event: Tournament) -> bool:
    return _sealed_tables(event.pk).exists()


def _sealed_tables(tournament_id: str) -> QuerySet[Table]:
    """A voided one too: its record would give away the cards that the others still play."""
    matches = Match.objects.filter(tournament=tournament_id).order_by()
    own = matches.values("table").union(matches.values("voided_tables"))
    return Table.objects.filter(pk__in=own, is_sealed=True)


def _close(event: Tournament, status: Status) -> None:
    event.status, event.finished_at = status, timezone.now()
    event.due_at = event.paused_at = None
