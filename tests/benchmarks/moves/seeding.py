"""Runs inside the portal's shell: seats logged-in people at tables, and prints their keys."""

import itertools
import json
import secrets
from dataclasses import replace
from random import Random

from django.db import transaction
from django.test import Client

from accounts.models import User
from games.engine import Game, Verb
from games.tables import history, services, snapshots
from games.tables.clock import Clock
from games.tables.models import LogEntry


def long_game(deal):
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
    return game.shuffle_and_deal("latest")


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


def session_of(user):
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


@transaction.atomic
def seed(count, deal=1):
    game, tables = long_game(deal), []
    for _ in range(count):
        users = User.objects.bulk_create(User(username=f"p{secrets.token_hex(6)}") for _ in range(3))
        table = services.seat_together(users=users, terms=services.Terms(clock=Clock(600, 3600)))
        if deal > 1:
            give_history(table, game)
        tables.append([table.id, [session_of(user) for user in users]])
    print(json.dumps(tables))
