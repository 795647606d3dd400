"""With whom a person last played."""

from django.db.models import Exists, OuterRef

from accounts.friends import may_invite
from accounts.models import User
from games.tables.domain.purposes import Purpose
from games.tables.domain.state import TableState
from games.tables.models import Seat, Status


def last_company(user: User, table: TableState) -> list[User]:
    """The others from their last game among people, if those not yet expected fit into this table."""
    others = Seat.objects.filter(user__isnull=False).exclude(user=user)
    played = user.seats.filter(
        Exists(others.filter(table=OuterRef("table"))),
        table__status__in=[Status.PLAYING, Status.FINISHED],
        table__purpose=Purpose.ORDINARY,
    )
    last = played.order_by("-pk").values("table")[:1]
    seats = others.filter(table=last).exclude(user__in=table.expected_ids).select_related("user")
    company = [seat.user for seat in seats if seat.user and may_invite(user, seat.user)]
    return company if len(company) <= sum(seat.is_open for seat in table.seats) else []
