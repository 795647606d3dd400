"""Builders: days with known cards, and attempts at them."""

from datetime import timedelta

from games.bots import Level, choose_move
from games.daily import deals, services
from games.daily.models import Attempt, Day, today
from games.engine import Record
from games.tables.models import Status, Table
from tests.games.tables.tables import fresh, move, set_game, step

SECRET = "the secret of the day"


def days_ago(count):
    return today() - timedelta(days=count)


def known_day(ago=0, secret=SECRET, **fields):
    return Day.objects.get_or_create(date=days_ago(ago), defaults={"secret": secret, **fields})[0]


def begun(user, ago=0, **how):
    return services.play(user=user, when=known_day(ago).date, **how)


def played_on(table, level=Level.MEDIUM):
    """To the end, with the moves that this computer player would make."""
    while (table := fresh(table)).status == Status.PLAYING:
        if table.game.turn == 0:
            move(table, str(choose_move(table.game.view(0), level)))
        else:
            step(table)
    return table


def finished(table):
    """As `played_on`, but only the last move is made at the table."""
    record = Record(("",) * 3, deals.played_by(Level.MEDIUM, table.secret)).as_dict()
    record["deals"][-1]["moves"].pop()
    return played_on(set_game(table, Record.from_dict(record).game))


def scored(user, score, ago=0):
    """A ranked score, without the cost of playing for it."""
    table = begun(user, ago)
    Table.objects.filter(pk=table.pk).update(status=Status.FINISHED)
    Attempt.objects.filter(table=table).update(score=score, is_ranked=True)
    return fresh(table)
