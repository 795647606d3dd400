"""Who may look at a table. Pages, sockets and the API all ask here."""

from django.utils.translation import gettext as _

from accounts import clubs
from core.errors import Refused
from games.tables.domain.state import Status, TableState
from games.tables.models.tables import Seat, Table


class Sealed(Refused):
    def __init__(self, table: Table) -> None:
        if table.state.policy.opens_to_finishers:
            super().__init__(_("These cards are open only to those who have played them to the end."))
        else:
            super().__init__(_("Only its players may see this table until the round is over."))
        self.table = table


def access_table(user_id: int | None, table_id: str, *, for_the_record: bool = False) -> Table:
    """Anyone who has the id may watch, unless it is sealed or a club's. Raises Table.DoesNotExist or Sealed.

    The record shows every hand, so that of a sealed table is closed to its own players too.
    """
    table = Table.objects.get_whole(table_id)
    if table.club_id:
        check_club(table.state, user_id)
    if table.is_sealed:
        is_own = not for_the_record and table.state.seat_ever_of(user_id)
        if not (is_own or (table.state.policy.opens_to_finishers and has_finished(user_id, table.secret))):
            raise Sealed(table)
    return table


def has_finished(user_id: int | None, secret: str) -> bool:
    """Whether this person has played the cards of this secret to the end."""
    seats = Seat.objects.filter(user=user_id or 0, left_at=None)
    return seats.filter(table__secret=secret, table__status=Status.FINISHED).exists()


def check_club(table: TableState, user_id: int | None) -> None:
    """To anybody but members, and those who are seated or invited, a club's table does not exist."""
    is_expected = table.seat_ever_of(user_id) or table.seat_reserved_for(user_id)
    if table.club_id and not (is_expected or clubs.is_member(user_id, table.club_id)):
        raise Table.DoesNotExist(table.id)
