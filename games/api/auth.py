"""What every call goes through: who is it, may they call again so soon, and are they awaited at a table."""

from django.db.models import Q
from django.http import HttpRequest
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from accounts.friends import presence
from accounts.models import User
from games.api import limits
from games.api.errors import Problem
from games.api.models import Token
from games.api.services import note_use
from games.tables.models import Seat, Status
from games.tables.services import come_back


class Call(HttpRequest):
    """A request that has shown a good token."""

    auth: User


class PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        found = Token.objects.opened_by(token.strip()).first()
        if found is None:
            return None
        limits.CALLS.spend(found.user_id)
        _refuse_if_banned(found.user)
        note_use(token=found)
        presence.note_seen(found.user_id)
        _show_up(found.user)
        return found.user


def check_still_welcome(user: User) -> None:
    """For a call that has waited, while its account may have been banned or deleted."""
    user.refresh_from_db()
    if not user.is_active:
        raise AuthenticationError
    _refuse_if_banned(user)


def _refuse_if_banned(user: User) -> None:
    if user.is_banned:
        raise Problem(403, "banned", user.ban_notice)


def _show_up(user: User) -> None:
    missed = Q(away_since__isnull=False) | Q(has_arrived=False)
    seats = Seat.objects.filter(missed, user=user, left_at=None, table__status=Status.PLAYING)
    for table_id in seats.order_by().values_list("table_id", flat=True):
        come_back(table_id=table_id, user_id=user.pk)
