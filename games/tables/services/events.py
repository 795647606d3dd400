"""What a tournament may do with its tables. They know it only by the address of its page."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from accounts.models import User
from games.tables import snapshots
from games.tables.models import Seat, Status, Table
from games.tables.players import Player
from games.tables.services.changes import lock, save
from games.tables.services.play import deal_next
from games.tables.services.rating import count_game, look_up_ratings, settle_counting
from games.tables.services.seating import draft_table
from games.tables.terms import Terms


@transaction.atomic
def start_event_tables(
    *, companies: Sequence[Sequence[User | Player]], terms: Terms, event_path: str, sealed_secret: str = ""
) -> list[Table]:
    """Seat each company at a table, and deal. With a `sealed_secret` all get the same cards,
    and are closed to outsiders until `unseal`.
    """
    tables = [_draft(players, terms, event_path, sealed_secret) for players in companies]
    # In bulk, because on SQLite the whole portal waits while a round is seated.
    settle_counting(tables)
    look_up_ratings([(table, seat) for table in tables for seat in table.roster])
    Table.objects.bulk_create(tables)
    Seat.objects.bulk_create(seat for table in tables for seat in table.roster)
    for table in tables:
        table.as_locked = vars(table).copy()
        deal_next(table)
        save(table, in_lobby=True)
    return tables


def _draft(players: Sequence[User | Player], terms: Terms, event_path: str, sealed_secret: str) -> Table:
    bots = [each.bot if isinstance(each, Player) else "" for each in players]
    table = draft_table(replace(terms, is_rated=terms.is_rated and not any(bots)), bots, host=None)
    table.status, table.event_path, table.is_sealed = Status.PLAYING, event_path, bool(sealed_secret)
    table.secret = sealed_secret or table.secret
    for seat, each in zip(table.roster, players, strict=True):
        if isinstance(each, Player):
            seat.bot_number = each.bot_number
        else:
            # The bank comes with the person, so the others wait only one move's time for a no-show.
            seat.user, seat.has_arrived = each, False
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
