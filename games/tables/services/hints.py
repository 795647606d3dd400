"""Hints, for a person who plays against computers."""

from django.utils.translation import gettext as _

from core.errors import Refused
from core.limits import Limit
from games.bots.review import advice
from games.engine import Move
from games.tables import bot_moves
from games.tables.domain.commands import TakeHint
from games.tables.domain.decisions import decide
from games.tables.domain.state import TableState
from games.tables.models import Health, Table
from games.tables.services.store import execute

HINTS = Limit("hints", count=60, seconds=60)
PATIENCE_SECONDS = 10


def hint(*, table_id: str, user_id: int | None) -> tuple[TableState, Move]:
    """The coach's choice, with the table that it is for. This waits, so call it from a view."""
    table = Table.objects.get_whole(table_id).state
    command = TakeHint(user_id, table.seq)
    # A trial, which may refuse. Only a hint that is given costs the game its rating.
    decide(table, command, Health.objects.now())
    HINTS.spend(user_id)
    try:
        move = bot_moves.pool.submit(advice, table.game.view(table.game.turn)).result(PATIENCE_SECONDS)
    except (OSError, RuntimeError) as error:  # too late, or its worker was killed
        # Never a lesser player's move: one position has one hint.
        raise Refused(_("The coach is busy. Ask again in a moment.")) from error
    return execute(table_id, command), move
