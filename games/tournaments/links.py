"""The addresses that join tables and tournaments. An address is a table's only key, to its chat too."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef

from games.tables.domain.purposes import Purpose
from games.tables.domain.state import TableState
from games.tables.models import Seat, Table
from games.tournaments.models import Match


def tournament_id_of(table: TableState) -> str | None:
    """A table knows its tournament only by the address of its page."""
    return table.owner_path.split("/")[-2] if table.purpose == Purpose.TOURNAMENT else None


def private_tables(table_ids: Collection[str], *, reader_id: int | None) -> set[str]:
    """Those that were in neither the lobby nor a public tournament, and at which the reader did not sit."""
    private = Table.objects.filter(
        ~Exists(Match.objects.filter(table=OuterRef("pk"), tournament__is_public=True)),
        ~Exists(Seat.objects.filter(table=OuterRef("pk"), user=reader_id or 0)),
        pk__in=table_ids,
        is_public=False,
    )
    return set(private.values_list("pk", flat=True))
