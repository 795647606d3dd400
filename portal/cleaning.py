"""Removing what nobody needs any more. Each batch is a transaction of its own, so play goes on meanwhile."""

import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.guests import SESSION_SECONDS
from accounts.models import Action, FailedEmail, Membership, Notification, Report, Submission, User
from accounts.submissions import answers, claims
from games.lobby.models import Seeker, Standby
from games.puzzles.models import Answer
from games.scorepad.models import Column, Keeper, Scorepad
from games.tables.domain.purposes import Purpose
from games.tables.models import LIVE, Seat, Status, Table
from games.tournaments.models import Entry
from ratings.models import Game

BATCH = 50
PAUSE_SECONDS = 0.05
IDLE_GUESTS_KEPT = timedelta(days=30)
# By then the session, which is a guest's only key, has expired.
GUESTS_KEPT = timedelta(seconds=SESSION_SECONDS)
DEAD_TABLES_KEPT = timedelta(days=7)
SEEKERS_KEPT = timedelta(hours=1)
NOTIFICATIONS_KEPT = timedelta(days=30)
FAILED_EMAILS_KEPT = timedelta(days=7)


def remove_old_guests() -> None:
    _in_batches(_old_guests(), before_deleting=_remove_solo_games)


def remove_dead_tables() -> None:
    """Those called off, unless a tournament, a statement, a rematch or a moderator points to them."""
    dead = Table.objects.filter(
        ~Exists(Table.objects.filter(rematch=OuterRef("pk"))),
        ~Exists(Report.objects.filter(table_key=OuterRef("pk"))),
        ~Exists(Action.objects.filter(table_key=OuterRef("pk"))),
        status=Status.CANCELLED,
        finished_at__lt=timezone.now() - DEAD_TABLES_KEPT,
        purpose=Purpose.ORDINARY,
        stake=0,
    )
    _in_batches(dead)


def remove_ownerless_scorepads() -> None:
    """Their keepers were guests who have gone, and they name no account."""
    named = Column.objects.filter(pad=OuterRef("pk"), user__isnull=False)
    _in_batches(
        Scorepad.objects.filter(~Exists(named), ~Exists(Keeper.objects.filter(pad=OuterRef("pk"))), club=None)
    )


def remove_expired_sessions() -> None:
    _in_batches(Session.objects.filter(expire_date__lt=timezone.now()))


def remove_old_submissions() -> None:
    now = timezone.now()
    _in_batches(Submission.objects.filter(made_at__lt=now - claims.REMEMBERED_FOR))
    spent = Submission.objects.filter(made_at__lt=now - claims.PATIENCE - answers.REPEATED_FOR)
    spent.exclude(answer=b"").update(answer=b"")


def remove_stale_seekers() -> None:
    _in_batches(Seeker.objects.filter(seen_at__lt=timezone.now() - SEEKERS_KEPT))
    _in_batches(Standby.objects.filter(until__lt=timezone.now()))


def remove_old_notifications() -> None:
    now = timezone.now()
    _in_batches(Notification.objects.filter(made_at__lt=now - NOTIFICATIONS_KEPT, until__lt=now))


def remove_old_failed_emails() -> None:
    _in_batches(FailedEmail.objects.filter(failed_at__lt=timezone.now() - FAILED_EMAILS_KEPT))


def _old_guests() -> QuerySet[User]:
    """Those who never played, or only against computers and long ago. Any other game is somebody's too."""
    now, guest = timezone.now(), OuterRef("pk")
    company = Seat.objects.filter(table=OuterRef("table"), user__isnull=False).exclude(user=OuterRef("user"))
    needed = Q(table__created_at__gt=now - GUESTS_KEPT) | Q(table__status__in=LIVE) | Exists(company)
    return User.objects.filter(
        ~Exists(Seat.objects.filter(needed, user=guest)),
        ~Exists(Entry.objects.filter(user=guest)),
        ~Exists(Seeker.objects.filter(user=guest)),
        ~Exists(Membership.objects.filter(user=guest)),
        ~Exists(Column.objects.filter(user=guest)),
        ~Exists(Keeper.objects.filter(user=guest, pad__changed_at__gt=now - GUESTS_KEPT)),
        ~Exists(Answer.objects.filter(user=guest, at__gt=now - GUESTS_KEPT)),
        ~Exists(Report.objects.filter(author=guest)),
        ~Exists(Report.objects.filter(player=guest)),
        ~Exists(Action.objects.filter(player=guest)),
        ~Exists(Action.objects.filter(moderator=guest)),
        is_guest=True,
        date_joined__lt=now - IDLE_GUESTS_KEPT,
    )


def _remove_solo_games(guest_ids: list[int]) -> None:
    Game.objects.filter(results__user__in=guest_ids).delete()
    Table.objects.filter(seats__user__in=guest_ids).delete()


def _in_batches(rows: QuerySet[Any], before_deleting: Callable[[list[Any]], None] | None = None) -> None:
    # The long search holds no lock, so each batch is checked again inside its transaction.
    keys = list(rows.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        with transaction.atomic():
            locked = rows.filter(pk__in=keys[start : start + BATCH]).select_for_update()
            batch = list(locked.values_list("pk", flat=True))
            if before_deleting:
                before_deleting(batch)
            rows.model.objects.filter(pk__in=batch).delete()
        # SQLite gives its one write lock to whoever asks next, not to whoever has waited.
        time.sleep(PAUSE_SECONDS)
