"""Deleting an account. Its row stays, nameless, so that the ledger and other people's games are whole."""

from contextlib import suppress

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import alerts, names
from accounts.alerts import Alert
from accounts.clubs.membership import forget_memberships
from accounts.friends.following import forget_friends
from accounts.models import Block, Email, Entry, FailedEmail, Preferences, User
from accounts.notifications.services import forget_notifications
from accounts.terms import FOR_GOOD
from core.errors import Refused
from games.puzzles.services import forget_puzzles
from games.scorepad.services import forget_scorepads
from games.seasons.disputes import forget_objections
from games.tables.models import ChatLine
from games.tournaments import services as tournaments
from games.tournaments.models import Notice, Status, Tournament
from portal.leaving import leave_everything


def delete_account(*, user: User) -> None:
    """The account goes last, so that a deletion which was cut short can be asked for again."""
    _cancel_coming_tournaments(user)
    leave_everything(user=user, until=FOR_GOOD)
    forget_memberships(user=user)
    with transaction.atomic():
        _erase_words(user)
        forget_notifications(user=user)
        forget_friends(user=user)
        forget_scorepads(user=user)
        forget_puzzles(user=user)
        _anonymise(user)
        alerts.send(user.pk, Alert.CLOSED)


def _cancel_coming_tournaments(user: User) -> None:
    """Nobody would be left to start them, and their entrants' fees would be held for ever."""
    for tournament in Tournament.objects.filter(organiser=user, status=Status.COMING).order_by("pk"):
        with suppress(Refused):
            tournaments.cancel(tournament_id=tournament.pk, author=user, reason="", ends_series=True)


def _erase_words(user: User) -> None:
    ChatLine.objects.filter(author=user).delete()
    Notice.objects.filter(author=user, kind=Notice.Kind.ANNOUNCEMENT).delete()
    forget_objections(user=user)
    user.reports_made.update(comment="")


def _anonymise(user: User) -> None:
    addresses = EmailAddress.objects.filter(user=user)
    to_them = Q(to__in=addresses.values("email")) | Q(to=user.email)
    FailedEmail.objects.filter(to_them).delete()
    Email.objects.filter(to_them).delete()
    addresses.delete()
    Block.objects.filter(Q(owner=user) | Q(blocked=user)).delete()
    Preferences.objects.filter(user=user).delete()
    user.daily_attempts.all().delete()
    user.setups.all().delete()
    user.saved_rules.all().delete()
    user.tokens.all().delete()
    user.groups.clear()
    user.user_permissions.clear()
    user.username, user.email, user.last_login = names.deleted_name(user.pk), "", None
    user.language = user.time_zone = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.deleted_at = timezone.now()
    # This also ends every session, since each holds a hash of the password.
    user.set_unusable_password()
    user.save()
    _rewrite_admin_history(user)


def _rewrite_admin_history(user: User) -> None:
    """The admin's log describes an object as it was at the time, with the player's name."""
    adjustments = Entry.objects.filter(Q(source__user=user) | Q(target__user=user), author__isnull=False)
    for each in (user, *adjustments):
        history = LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(each), object_id=each.pk
        )
        history.update(object_repr=str(each))
