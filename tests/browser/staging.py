"""Runs inside a portal, to put a live table in a known position."""

from datetime import timedelta

from django.db import transaction

from games.engine import Game, Layout, Move
from games.tables import snapshots
from games.tables.models import LogEntry, Table
from games.tables.services.changes import lock, log, save
from games.tables.services.play import advance
from tests.tables import tables


@transaction.atomic
def restart(table_id, layout, moves):
    table = lock(table_id)
    *hands, talon = layout.split("/")
    table.log.all().delete()
    table.snapshot = snapshots.dump(Game.new(len(hands), table.conventions).deal(Layout.parse(hands, talon)))
    log(table, LogEntry.Kind.DEAL, layout)
    for move in moves:
        advance(table, Move.parse(move))
    save(table)
    return table.seq


@transaction.atomic
def run_out_the_clock(table_id):
    table = lock(table_id)
    table.waiting_since -= timedelta(hours=1)
    save(table)


def skip_to_the_last_two_tricks(table_id):
    return tables.near_the_end(Table.objects.get(pk=table_id), moves_short=6).seq


def finish(table_id):
    tables.finish(Table.objects.get(pk=table_id))
