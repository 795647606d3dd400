"""What a tournament may do with its tables. They know it only by the address of its page."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from accounts.models import User
from games.tables import snapshots
from games.tables.models import LIVE, Status, Table
from games.tables.players import Player
from games.tables.services.changes import lock, save
from games.tables.services.ending import call_off
from games.tables.services.rating import count_game
from games.tables.services.seating import lay_table, start
from games.tables.terms import Terms


@transaction.atomic
def start_event_table(
    *, players: Sequence[User | Player], terms: Terms, event_path: str, sealed_secret: str = ""
) -> Table:
    """Seat people and computer players, and deal. Tables with one `sealed_secret` get the same cards,
    and are closed to outsiders until `unseal`.
    """
    bots = [each.bot if isinstance(each, Player) else "" for each in players]
    table = lay_table(replace(terms, is_rated=terms.is_rated and not any(bots)), bots, host=None)
    table.event_path, table.is_sealed = event_path, bool(sealed_secret)
    table.secret = sealed_secret or table.secret
    for seat, each in zip(table.roster, players, strict=True):
        if isinstance(each, Player):
            seat.bot_number = each.bot_number
        else:
            # The bank comes with the person, so the others wait only one move's time for a no-show.
            seat.user, seat.has_arrived = each, False
    start(table)
    save(table, in_lobby=True)
    return table


@transaction.atomic
def make_this_deal_last(*, table_id: str) -> None:
    """Lower the deal limit to the deal in play or, between deals, to the next."""
    table = lock(table_id)
    if table.status == Status.PLAYING and table.game.standing.deal < table.conventions.last_deal:
        conventions = replace(table.conventions, deal_limit=table.game.standing.deal)
        table.convention_values = conventions.as_dict()
        table.snapshot = snapshots.dump(replace(table.game, conventions=conventions))
        save(table)


@transaction.atomic
def unseal(*, table_id: str) -> None:
    table = lock(table_id)
    if table.is_sealed:
        table.is_sealed = False
        if table.status == Status.FINISHED:
            count_game(table)
        save(table)


@transaction.atomic
def void_table(*, table_id: str) -> bool:
    """Call a live table off, unrated and refunded. False if it was over already."""
    table = lock(table_id)
    if table.status not in LIVE:
        return False
    call_off(table)
    save(table)
    return True
