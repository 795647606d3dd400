"""Every change to a table: lock it, let the domain decide, and write the decision and what it entails."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from django.db import transaction

from core.events import emit
from games.tables import metrics
from games.tables.domain import events
from games.tables.domain.commands import Command
from games.tables.domain.decisions import Decision, decide
from games.tables.domain.draft import LogKind
from games.tables.domain.state import Status, TableState
from games.tables.models import ScoredDeal
from games.tables.models.deals import OUTCOME
from games.tables.services import ratings, rows, stakes


@transaction.atomic
def execute(table_id: str, command: Command) -> TableState:
    table, now = rows.lock(table_id)
    return commit(table, decide(table, command, now))


def commit(before: TableState, decision: Decision) -> TableState:
    """For a table that this transaction has locked, or made."""
    if decision.table == before:
        return before
    table = _settle_all(decision)._replace(revision=before.revision + 1)
    rows.write(before, table, decision.entries)
    _announce(table, decision)
    return table


@transaction.atomic
def commit_foreseen(foreseen: Sequence[tuple[TableState, Decision]]) -> list[bool]:
    """Many tables' decisions in one commit. Each is stored only if its table is still as it was known.

    The write is what locks the table, so it comes first. Only the end of a game changes a table in settling.
    """
    outcomes = []
    for known, decision in foreseen:
        table = decision.table._replace(revision=known.revision + 1)
        outcomes.append(rows.write(known, table, decision.entries, unless_changed=True))
        if outcomes[-1]:
            _settle_all(decision)
            _announce(table, decision)
    return outcomes


def _announce(table: TableState, decision: Decision) -> None:
    metrics.MOVES.inc(sum(entry.kind is LogKind.MOVE for entry in decision.entries))
    emit(*[replace(event, table=table) for event in decision.events], events.TableChanged(table))


def _settle_all(decision: Decision) -> TableState:
    return reduce(_settle, decision.events, decision.table)


def _settle(table: TableState, event: events.TableEvent) -> TableState:
    """Outcomes, stakes and ratings are part of the change itself, and so are not left to handlers."""
    match event:
        case events.DealScored(outcome=outcome):
            ScoredDeal.objects.create(
                table_id=table.id,
                number=outcome.number,
                outcome_values=OUTCOME.dump_python(outcome, mode="json"),
                marriages=event.marriages,
                at=table.waiting_since,
            )
        case events.SeatFreed():
            stakes.refund(table, [event.seat])
        case events.CalledOff():
            stakes.refund(table, table.seats)
        case events.GameFinished():
            stakes.pay_out(table)
            # A profile would give a sealed table's scores away.
            return table if table.is_sealed else ratings.count_game(table)
        case events.Unsealed() if table.status == Status.FINISHED:
            return ratings.count_game(table)
    return table
