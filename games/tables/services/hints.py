"""Hints, for a person who plays against computers."""

import time

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.limits import Limit
from games.bots import Level, choose_move
from games.engine import Move
from games.tables import thinking, timing
from games.tables.errors import Refused
from games.tables.models import Status, Table
from games.tables.services.changes import lock, own_seat, save

HINTS = Limit("hints", count=60, seconds=60)


def hint(*, table_id: str, user_id: int | None) -> tuple[int, Move]:
    """The hard player's choice, with the `seq` that it is for. This waits, so call it from a view."""
    table = _accept_hint(table_id, user_id)
    patience = timing.THINKING_LIMIT.total_seconds()
    deadline = time.time() + patience
    try:
        thought = thinking.pool.submit(thinking.think, table.snapshot, deadline).result(patience)
    except (TimeoutError, RuntimeError):
        thought = ""
    game = table.game
    return table.seq, Move.parse(thought) if thought else choose_move(game.view(game.turn), Level.MEDIUM)


def may_hint(table: Table) -> bool:
    """A hint makes a game unrated, and so must not be a way out of one that is being lost."""
    is_under_way = bool(table.snapshot) and table.game.standing.deal > 1
    return not table.has_clock and not (table.is_rated and is_under_way)


@transaction.atomic
def _accept_hint(table_id: str, user_id: int | None) -> Table:
    table = lock(table_id)
    seat = own_seat(table, user_id)
    if table.has_clock:
        raise Refused(_("Hints are only for games against computer players."))
    if not may_hint(table):
        raise Refused(_("A rated game allows hints only in its first deal."))
    if table.status != Status.PLAYING or table.game.turn != seat.index:
        raise Refused(_("It is not your turn."))
    HINTS.spend(user_id)
    if table.is_rated:
        table.is_rated = False
        save(table, in_lobby=True)
    return table
