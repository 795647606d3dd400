"""Runs inside a portal, to put a live table in a known position."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.bots import Level, choose_move
from games.engine import Game, Layout
from games.tables.domain.decisions import Decision
from games.tables.models import Table
from games.tables.services import rows
from games.tables.services.store import commit
from tests.games.tables import tables


@transaction.atomic
def restart(table_id, layout, moves):
    table = Table.objects.get(pk=table_id)
    *hands, talon = layout.split("/")
    game = Game.new(len(hands), table.conventions).deal(Layout.parse(hands, talon))
    for move in moves:
        game = game.apply(move)
    tables.set_game(table, game)
    return _wait_since(table_id, timezone.now()).seq


@transaction.atomic
def run_out_the_clock(table_id):
    _wait_since(table_id, timezone.now() - timedelta(hours=1))


def _wait_since(table_id, moment):
    """Leaves the rest to the sweep, which finds the table due."""
    table, now = rows.lock(table_id)
    return commit(table, Decision(table._replace(waiting_since=moment, due_at=now.wall), [], []))


def skip_to_the_last_two_tricks(table_id):
    return tables.near_the_end(Table.objects.get(pk=table_id), moves_short=6).seq


def skip_to_the_last_deal(table_id):
    """Seat 0 is to lead in the deal that wins the game, and holds every top card."""
    return tables.near_the_end(Table.objects.get(pk=table_id), moves_short=24).seq


def finish(table_id):
    tables.finish(Table.objects.get(pk=table_id))


def make_public(table_id):
    """So that it is no longer a friendly table."""
    Table.objects.filter(pk=table_id).update(is_public=True)


def skip_until(table_id, score):
    """Computer players take the game on for everybody, until somebody begins a deal with this score."""
    table = Table.objects.get(pk=table_id)
    game = Game.new(table.size, table.conventions).shuffle_and_deal("0")
    while max(game.scores) < score:
        game = game.apply(choose_move(game.view(game.turn), Level.MEDIUM))
        if game.ending:
            game = Game.new(table.size, table.conventions).shuffle_and_deal(str(game.scores))
        elif not game.in_play:
            game = game.shuffle_and_deal(f"{game.scores} {len(game.deals)}")
    with transaction.atomic():
        tables.set_game(table, game)
        return _wait_since(table_id, timezone.now()).seq
