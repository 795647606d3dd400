"""Runs inside the portal's shell: seats logged-in people at tables, and gives their keys."""

import itertools
import secrets
from dataclasses import replace
from random import Random

from django.db import transaction

from accounts.models import User
from games.engine import Game, Move, Verb
from games.tables import history, services, snapshots
from games.tables.clock import Clock
from games.tables.models import LogEntry
from games.tables.services.changes import save
from games.tables.services.play import advance
from games.tables.terms import Terms
from tests.clients import modest_move
from tests.tables.tables import client_of

# Two passes, the give, the contract and 24 cards.
MOVES_IN_A_DEAL = 28


def game_before(deal):
    """A game of careless players that has reached this deal, with every score far from an end."""
    game, random = Game.new(), Random(1)
    while game.standing.deal < deal:
        attempt = game.shuffle_and_deal(str(random.random()))
        while attempt.in_play:
            moves = attempt.legal_moves
            cards = [move for move in moves if move.verb is Verb.PLAY]
            attempt = attempt.apply(random.choice(cards) if cards else moves[0])
        if max(map(abs, attempt.scores)) < 500:
            game = attempt
    return game


def give_history(table, game):
    texts = itertools.chain.from_iterable(
        [("deal", history.layout_text(deal.layout)), *(("move", str(turn.move)) for turn in deal.history)]
        for deal in game.deals
    )
    table.log.all().delete()
    entries = [LogEntry(table=table, seq=n, kind=kind, text=text) for n, (kind, text) in enumerate(texts, 1)]
    table.seq = len(LogEntry.objects.bulk_create(entries))
    table.snapshot = snapshots.dump(replace(game, start=game.standing, deals=game.deals[-1:], sheet=()))
    table.save()


def seat_table(earlier, moves):
    users = [User.objects.create(username=f"p{secrets.token_hex(6)}") for _ in range(3)]
    table = services.seat_together(users=users, terms=Terms(clock=Clock(600, 3600)))
    if earlier:
        give_history(table, earlier.shuffle_and_deal(table.secret))
    for _ in range(moves):
        advance(table, Move.parse(modest_move([str(move) for move in table.game.legal_moves])))
    save(table)
    return table.id, [client_of(user).cookies["sessionid"].value for user in users]


def seed(count, deal):
    """The tables are at all points of a deal, each with cards of its own, so no two moves are alike."""
    earlier = game_before(deal) if deal > 1 else None
    return [transaction.atomic(seat_table)(earlier, number % MOVES_IN_A_DEAL) for number in range(count)]
