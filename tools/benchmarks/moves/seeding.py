"""Runs inside the portal's shell: seats logged-in people at tables, and gives their keys."""

import secrets
from datetime import timedelta
from random import Random

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from core.jobs import enqueue
from games.api.services import issue_token
from games.engine import Game, Verb
from games.replay.reviews import request_review
from games.tables import services
from games.tables.domain.clock import SLOW_CLOCKS, Clock
from games.tables.models import Seat, Status, Table
from games.tables.models.terms import ME, Terms
from games.tournaments.jobs import advance
from games.tournaments.models import Entry, Match, Tournament
from tests.clients import modest_move
from tests.games.tables.tables import client_of, fresh, leave, set_game
from tests.games.tournaments.builders import planned
from tools.benchmarks.population import insert, numbers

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


def seat_table(earlier, moves):
    users = [User.objects.create(username=f"p{secrets.token_hex(6)}") for _ in range(3)]
    table = services.seat_together(users=users, terms=Terms(clock=Clock(600, 3600)))
    for user in users:
        services.come_back(table_id=table.id, user_id=user.pk)
    game = earlier.shuffle_and_deal(table.secret) if earlier else table.game
    for _ in range(moves):
        game = game.apply(modest_move([str(move) for move in game.legal_moves]))
    set_game(table, game)
    return table.id, [client_of(user).cookies["sessionid"].value for user in users]


@transaction.atomic
def add_dormant_games(count):
    """Half are slow and half are paused: copies of two real ones, among a thousand players."""
    players = User.objects.bulk_create(
        User(username=name, name_key=name, name_outline=name) for name in (f"d{n}" for n in range(1000))
    )
    slow, paused = (
        services.seat_together(users=players[:3], terms=Terms(clock=clock))
        for clock in (SLOW_CLOCKS["3d"], Clock(30, 120))
    )
    services.ask_to_pause(table_id=paused.id, user_id=players[0].pk)
    for kind, table in (("slow", slow), ("held", fresh(paused))):
        key = f"printf('{kind}%08d', n)"
        insert(table, numbers(count // 2), id=key, secret=key)
        insert(
            Seat(),
            numbers(3 * (count // 2)),
            table_id=f"printf('{kind}%08d', n / 3)",
            index="n % 3",
            user_id=f"{players[0].pk} + n % {len(players)}",
        )
    return Table.objects.filter(Q(paused_at__isnull=False) | Q(turn_seconds=slow.turn_seconds)).count()


def seed(count, deal):
    """The tables are at all points of a deal, each with cards of its own, so no two moves are alike."""
    earlier = game_before(deal) if deal > 1 else None
    return [transaction.atomic(seat_table)(earlier, number % MOVES_IN_A_DEAL) for number in range(count)]


def seat_with_hard_players(user, moves):
    table = services.open_table(host=user, seats=[ME, "hard", "hard"], terms=Terms())
    game = table.game
    # It is left on the person's turn, since no alarm is set from here.
    while moves > 0 or game.turn != 0:
        game, moves = game.apply(modest_move([str(move) for move in game.legal_moves])), moves - 1
    set_game(table, game)
    return table.id, [client_of(user).cookies["sessionid"].value]


def stage_evening(tables, reviews, entrants):
    users = [User.objects.create(username=f"e{number}") for number in range(tables + entrants)]
    alone = [
        transaction.atomic(seat_with_hard_players)(user, n % 18) for n, user in enumerate(users[:tables])
    ]
    finished = []
    for number in range(reviews):
        table = services.seat_together(users=users[3 * number :][:3], terms=Terms())
        set_game(table, game_before(20))
        finished.append(leave(table, *users[3 * number :][:3]).pk)
    tournament = planned(users[tables:], deals=6)
    tokens = [issue_token(user=user, name="benchmark") for user in users[tables:]]
    return {"alone": alone, "finished": finished, "tournament": tournament.pk, "tokens": tokens}


def ask_for_reviews(table_ids):
    for table in Table.objects.filter(pk__in=table_ids):
        request_review(source=table, seat=0, address="127.0.0.1")


@transaction.atomic
def start_soon(tournament_id):
    """So that it is the portal's own worker that deals."""
    soon = timezone.now() + timedelta(seconds=3)
    Entry.objects.filter(tournament=tournament_id).update(is_checked_in=True)
    Tournament.objects.filter(pk=tournament_id).update(starts_at=soon, due_at=soon)
    enqueue(advance, tournament_id, at=soon)


def tables_dealt(tournament_id):
    return Match.objects.filter(tournament=tournament_id, table__status=Status.PLAYING).count()
