"""What players and the server do in a game."""

import secrets

from django.db import transaction

from games.tables import metrics
from games.tables.domain import timing
from games.tables.domain.commands import (
    CallOff,
    ComeBack,
    Finish,
    GoOn,
    HidePage,
    MakeMove,
    Pause,
    Premove,
    Resume,
    SkipPause,
    Tick,
)
from games.tables.domain.decisions import decide
from games.tables.domain.state import TableState
from games.tables.services import rows
from games.tables.services.store import commit, execute


@metrics.MOVE_SECONDS.time()
def make_move(
    *, table_id: str, user_id: int | None, seq: int, move: str, in_browser: bool = False
) -> TableState:
    return execute(table_id, MakeMove(user_id, seq, move, in_browser))


def finish_deal(*, table_id: str, user_id: int | None, seq: int, in_browser: bool = False) -> TableState:
    return execute(table_id, Finish(user_id, seq, in_browser))


def premove(*, table_id: str, user_id: int | None, meaning: str, move: str) -> None:
    execute(table_id, Premove(user_id, meaning, move))


def come_back(*, table_id: str, user_id: int | None) -> None:
    execute(table_id, ComeBack(user_id))


def hide_page(*, table_id: str, user_id: int | None) -> None:
    execute(table_id, HidePage(user_id))


@transaction.atomic
def skip_pause(*, table_id: str, user_id: int | None, seq: int) -> bool:
    """False if there was nothing to skip."""
    table, now = rows.lock(table_id)
    return commit(table, decide(table, SkipPause(user_id, seq, secrets.randbits(32)), now)) != table


def ask_to_pause(*, table_id: str, user_id: int | None) -> TableState:
    return execute(table_id, Pause(user_id))


def ask_to_resume(*, table_id: str, user_id: int | None, go_on: GoOn = GoOn.WITH_EVERYONE) -> TableState:
    return execute(table_id, Resume(user_id, go_on))


@transaction.atomic
def act_when_due(*, table_id: str, seq: int, bot_move: str = "") -> TableState:
    """Safe to call twice, late or early: it acts only on what is due now, and only if `seq` still holds.

    `bot_move` is the move that the hard player on turn has chosen.
    """
    table, now = rows.lock(table_id)
    # Asked first: after the decision, the old game is no longer in memory.
    is_late = timing.waits_for_hard_bot(table) and not bot_move
    decision = decide(table, Tick(seq, secrets.randbits(32), bot_move), now)
    if decision.entries and is_late:
        metrics.LATE_BOT_MOVES.inc()
    return commit(table, decision)


@transaction.atomic
def void_table(*, table_id: str) -> bool:
    """Call a table off from outside. False if it was over already. A tournament has it played again."""
    table, now = rows.lock(table_id)
    commit(table, decide(table, CallOff(), now))
    return table.is_live
