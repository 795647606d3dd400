"""What moderators do to accounts and reports. Each action leaves one line in the log."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import alerts
from accounts.alerts import Alert
from accounts.models import MODERATE, Action, Report, User
from core.errors import Refused

Kind = Action.Kind


@transaction.atomic
def set_mute(*, moderator: User, player: User, until: datetime | None, reason: str) -> None:
    """Mute until then, in place of any earlier term. None lifts the mute."""
    _check_authority(moderator, player)
    User.objects.filter(pk=player.pk).update(muted_until=until)
    kind = Kind.MUTE if until else Kind.UNMUTE
    Action.objects.create(kind=kind, moderator=moderator, player=player, until=until, reason=reason)
    alerts.send(player.pk, Alert.MUTED)


@transaction.atomic
def set_ban(*, moderator: User, player: User, until: datetime | None, reason: str) -> None:
    """Ban until then, in place of any earlier term. None lifts the ban."""
    _check_authority(moderator, player)
    User.objects.filter(pk=player.pk).update(banned_until=until)
    kind = Kind.BAN if until else Kind.UNBAN
    Action.objects.create(kind=kind, moderator=moderator, player=player, until=until, reason=reason)
    if until:
        alerts.send(player.pk, Alert.CLOSED)


@transaction.atomic
def close_report(*, moderator: User, report: Report, reason: str) -> None:
    _check_authority(moderator, report.player)
    if not Report.objects.open().filter(pk=report.pk).update(closed_at=timezone.now()):
        raise Refused(_("This report is closed already."))
    Action.objects.create(
        kind=Kind.CLOSE,
        moderator=moderator,
        player=report.player,
        report=report,
        table_key=report.table_key,
        reason=reason,
    )


def note_void(*, moderator: User, table_key: str, reason: str) -> None:
    Action.objects.create(kind=Kind.VOID, moderator=moderator, table_key=table_key, reason=reason)


def note_cancellation(*, moderator: User, organiser: User | None, tournament_key: str, reason: str) -> None:
    Action.objects.create(
        kind=Kind.CANCEL, moderator=moderator, player=organiser, tournament_key=tournament_key, reason=reason
    )


def check_impartial(moderator: User, *, has_interest: bool) -> None:
    """An admin may act in their own game, since a small club has nobody else."""
    if has_interest and not moderator.is_superuser:
        raise Refused(_("This concerns you, so another moderator must decide it."))


def _check_authority(moderator: User, player: User) -> None:
    if moderator == player:
        raise Refused(_("This concerns you, so another moderator must decide it."))
    if (player.is_staff or player.has_perm(MODERATE)) and not moderator.is_superuser:
        raise Refused(_("Only an admin may decide about staff and moderators."))
