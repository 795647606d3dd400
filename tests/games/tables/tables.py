"""Builders: people, tables in known positions, and the passing of time."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import connection
from django.db.models import F
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.bots import Level, choose_move
from games.engine import Conventions, Game, Layout, Phase, Verb, View
from games.tables import services
from games.tables.domain import snapshots
from games.tables.models import Health, LogEntry, ScoredDeal, Seat, Status, Table
from games.tables.models.deals import OUTCOME
from games.tables.models.terms import ME, OPEN, Terms

NAMES = ["Anna", "Boris", "Вера", "Gleb"]


def person(name, **fields):
    return User.objects.create_user(name, **fields)


def client_of(user):
    """A browser in which the user is logged in; for None, a stranger's."""
    client = Client()
    if user:
        client.force_login(user)
    return client


def fresh(table):
    return Table.objects.get(pk=table.pk)


def open_table(host, seats=(ME, OPEN, OPEN), conventions=None, **terms):
    terms = Terms(conventions=Conventions(**conventions or {}), **terms)
    return fresh(services.open_table(host=host, seats=list(seats), terms=terms))


def table_of(people, conventions=None, **terms):
    """A game in play, with the people seated in order, and the same cards in every run."""
    table = open_table(people[0], [ME, *[OPEN] * (len(people) - 1)], conventions, **terms)
    Table.objects.filter(pk=table.pk).update(secret=f"the secret of table {Table.objects.count()}")
    for user in people[1:]:
        services.take_seat(table_id=table.pk, user=user)
    return fresh(table)


def tournament_table(*, players, **options):
    [table_id] = services.start_tournament_tables(companies=[players], **options)
    return Table.objects.get(pk=table_id)


def on_turn(table):
    table = fresh(table)
    return table.roster[table.game.turn].user


def move(table, text=None):
    """Make a move for the person on turn: this one, or else a sensible one."""
    table = fresh(table)
    turn = table.game.turn
    text = text or str(choose_move(table.game.view(turn), Level.MEDIUM))
    services.make_move(table_id=table.pk, user_id=table.roster[turn].user_id, seq=table.seq, move=text)
    return fresh(table)


def leave(table, *people):
    for user in people:
        services.leave_table(table_id=table.pk, user_id=user.pk)
    return fresh(table)


def age(table, **delta):
    """Let time pass for a table, by moving its past further back."""
    gap = timedelta(**delta)
    Table.objects.filter(pk=table.pk).update(waiting_since=F("waiting_since") - gap, due_at=F("due_at") - gap)
    Seat.objects.filter(table=table.pk).update(
        away_since=F("away_since") - gap, invited_until=F("invited_until") - gap
    )
    return fresh(table)


def act(table):
    """Do for one table what the sweep does."""
    services.act_when_due(table_id=table.pk, seq=fresh(table).seq)
    return fresh(table)


def wait(table, **delta):
    return act(age(table, **delta))


def step(table):
    """One more entry in the log: a person's move, a computer's, or a deal."""
    table = fresh(table)
    turn = table.game.turn
    if turn is None or table.roster[turn].state.is_automatic:
        return wait(table, seconds=10)
    return move(table)


def play_out(table):
    while (table := fresh(table)).status == Status.PLAYING:
        step(table)
    return table


def go_down(*tables, **delta):
    """The portal has been down for this long."""
    Health.objects.update_or_create(pk=1, defaults={"healthy_at": timezone.now() - timedelta(**delta)})
    for table in tables:
        age(table, **delta)


def set_game(table, game):
    """Replace a table's game, in the log and in the snapshot alike."""
    steps = []
    for deal in game.deals:
        steps.append((LogEntry.Kind.DEAL, snapshots.layout_text(deal.layout)))
        steps += [(LogEntry.Kind.MOVE, str(turn.move)) for turn in deal.history]
    LogEntry.objects.filter(table=table.pk).delete()
    LogEntry.objects.bulk_create(
        LogEntry(table_id=table.pk, seq=seq, kind=kind, text=text)
        for seq, (kind, text) in enumerate(steps, 1)
    )
    ScoredDeal.objects.filter(table=table.pk).delete()
    scored = [deal for deal in game.deals if deal.ended_by not in (None, Verb.REDEAL)]
    ScoredDeal.objects.bulk_create(
        ScoredDeal(
            table_id=table.pk,
            number=outcome.number,
            outcome_values=OUTCOME.dump_python(outcome, mode="json"),
            marriages=[len(View.of(deal, None).marriages_of(seat)) for seat in range(table.size)],
            at=timezone.now(),
        )
        for deal, outcome in zip(scored, game.sheet, strict=True)
    )
    Table.objects.filter(pk=table.pk).update(
        snapshot=snapshots.dump(latest_deal(game)), seq=len(steps), revision=F("revision") + 1
    )
    return fresh(table)


def latest_deal(game):
    deal = game.deals[-1]
    latest = Game.resume(deal.standing, game.conventions).deal(deal.layout)
    for turn in deal.history:
        latest = latest.apply(turn.move)
    return latest


def dealt_for(game, seat):
    """A new deal for three, in which this seat can take every trick and both red marriages: 300."""
    hands = ["9H 9D 9S JS QS KS 9C", "JH JD JC QC KC TC AC"]
    hands.insert(seat, "AH TH KH QH AD TD KD")
    return game.deal(Layout.parse(hands, "QD AS TS"))


def slam(game, seat, contract, *, moves_short=0):
    """The seat makes this contract, and the others get a bolt."""
    steps = [game := dealt_for(game, seat)]
    leads = iter(["AH", "KH", "QH", "TH", "KD", "QD", "AD", "TD"])
    while deal := game.in_play:
        mine = deal.turn == seat
        if deal.phase is Phase.AUCTION:
            choice = f"bid {deal.auction.bid + 5}" if mine else "pass"
        elif deal.phase is Phase.GIVE:
            choice = "give AS TS"
        elif deal.phase is Phase.CONTRACT:
            choice = f"contract {contract}"
        else:
            choice = f"play {next(leads)}" if mine else next(each for each in game.legal_moves if each.cards)
        steps.append(game := game.apply(choice))
    return steps[-1 - moves_short]


def near_the_end(table, winner=0, *, moves_short=1):
    """One card from the end. The winner will have 1001, the next seat 180 and the third 80.

    The losers make 300 and 200, and each pays 120 for a third bolt.
    """
    game = Game.new(3, table.conventions)
    for offset, contract in [(0, 300), (1, 300), (2, 200), (0, 300), (0, 300)]:
        game = slam(game, (winner + offset) % 3, contract)
    return set_game(table, slam(game, winner, 121, moves_short=moves_short))


def finish(table, winner=0):
    return play_out(near_the_end(table, winner))


def after_one_deal(table):
    """The second deal has begun, and seat 0 has 300."""
    return set_game(table, dealt_for(slam(Game.new(3, table.conventions), 0, 300), 0))


def race(*actions):
    """Run the actions at once, each on a connection of its own. Gives each one's result or exception."""
    start = threading.Barrier(len(actions))

    def run(action):
        try:
            start.wait()
            return action()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))
