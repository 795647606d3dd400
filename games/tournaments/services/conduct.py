"""Who may not act: the muted and the banned, and anyone who would decide their own case."""

from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from games.tournaments.models import Tournament
from games.tournaments.models.tournaments import MAX_COMPUTERS_IN_CLUB


def check_may_speak(author: User) -> None:
    """A tournament's name, its announcements and the reasons in its log are all public words."""
    if author.is_banned:
        raise Refused(author.ban_notice)
    if author.is_muted:
        raise Refused(author.mute_notice)


def check_impartial(author: User, *, has_interest: bool) -> None:
    """An admin may act in their own tournament, since a small club has nobody else."""
    if has_interest and not author.is_superuser:
        raise Refused(_("You have entered this tournament, so somebody who has not must decide this."))


def check_computers_in_club(count: int, *, field: str = "") -> None:
    if count > MAX_COMPUTERS_IN_CLUB:
        message = _("A club’s tournament has at most %(count)d computer players.")
        raise Refused(message % {"count": MAX_COMPUTERS_IN_CLUB}, field=field)


def has_entered(tournament: Tournament, user: User) -> bool:
    return tournament.entries.filter(user=user).exists()


def plays_for_prizes(tournament: Tournament, user: User) -> bool:
    return bool(tournament.fee) and tournament.is_running and has_entered(tournament, user)
