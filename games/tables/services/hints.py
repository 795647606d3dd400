"""Hints, for a person who plays against computers."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.limits import Limit
from games.bots.review import advice
from games.engine import Move
from games.tables import thinking
from games.tables.errors import Refused, Stale
from games.tables.models import CasualReason, Status, Table
from games.tables.services.changes import lock, own_seat, save

HINTS = Limit("hints", count=60, seconds=60)
PATIENCE_SECONDS = 10


def hint(*, table_id: str, user_id: int | None) -> tuple[int, Move]:
    """The coach's choice, with the `seq` that it is for. This waits, so call it from a view."""
    table = Table.objects.get_whole(table_id)
    _check_hint(table, user_id)
    HINTS.spend(user_id)
    try:
        move = thinking.pool.submit(advice, table.game.view(table.game.turn)).result(PATIENCE_SECONDS)
    except (TimeoutError, RuntimeError) as error:
        # Never a lesser player's move: one position has one hint.
        raise Refused(_("The coach is busy. Ask again in a moment.")) from error
    _accept_hint(table_id, user_id, table.seq)
    return table.seq, move


def may_hint(table: Table) -> bool:
    """A hint makes a game unrated, and so must not be a way out of one that is being lost."""
    is_under_way = bool(table.snapshot) and table.game.standing.deal > 1
    return not table.has_clock and not (table.is_rated and is_under_way)


@transaction.atomic
def _accept_hint(table_id: str, user_id: int | None, seq: int) -> None:
    """Only a hint that is given costs the game its rating."""
    table = lock(table_id)
    _check_hint(table, user_id)
    if table.seq != seq:
        raise Stale(_("The game has moved on. Ask again."))
    if table.is_rated:
        table.make_casual(CasualReason.HINT)
        save(table, in_lobby=True)


def _check_hint(table: Table, user_id: int | None) -> None:
    seat = own_seat(table, user_id)
    if table.has_clock:
        raise Refused(_("Hints are only for games against computer players."))
    if not may_hint(table):
        raise Refused(_("A rated game allows hints only in its first deal."))
    if table.status != Status.PLAYING or table.game.turn != seat.index:
        raise Refused(_("It is not your turn."))
