"""Who may look at a table. Pages, sockets and the API all ask here."""

from django.utils.translation import gettext as _

from core.errors import Refused
from games.tables.models.tables import Table


class Sealed(Refused):
    def __init__(self, table: Table) -> None:
        super().__init__(_("Only its players may see this table until the round is over."))
        self.table = table


def access_table(user_id: int | None, table_id: str, *, for_the_record: bool = False) -> Table:
    """Anyone who has the id may watch, unless the table is sealed. Raises Table.DoesNotExist or Sealed.

    The record shows every hand, so that of a sealed table is closed to its own players too.
    """
    table = Table.objects.get_whole(table_id)
    if table.is_sealed and (for_the_record or not table.state.seat_ever_of(user_id)):
        raise Sealed(table)
    return table
