"""What a tournament may do with its tables. They know it only by the address of its page."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from accounts.models import User
from games.tables.domain.commands import EndAfterThisDeal, Start, Unseal
from games.tables.domain.decisions import decide
from games.tables.domain.purposes import Purpose
from games.tables.models import Health, Seat, Table
from games.tables.models.terms import Terms
from games.tables.services import ratings
from games.tables.services.seating import commit_seating, draft_table
from games.tables.services.store import execute
from games.wording.players import Player


@transaction.atomic
def start_tournament_tables(
    *, companies: Sequence[Sequence[User | Player]], terms: Terms, owner_path: str, sealed_secret: str = ""
) -> list[str]:
    """Seat each company at a table, deal, and give the tables' ids.

    With a `sealed_secret` all get the same cards, and are closed to outsiders until `unseal`.
    """
    tables = [_draft(players, terms, owner_path, sealed_secret) for players in companies]
    for table, rated in zip(tables, ratings.with_ratings([table.state for table in tables]), strict=True):
        for seat, state in zip(table.roster, rated.seats, strict=True):
            seat.rating, seat.is_provisional = state.rating, state.is_provisional
    # In bulk, because on SQLite the whole portal waits while a round is seated.
    Table.objects.bulk_create(tables)
    Seat.objects.bulk_create(seat for table in tables for seat in table.roster)
    now, states = Health.objects.now(), [table.state for table in tables]
    commit_seating([(state, decide(state, Start(), now)) for state in states])
    return [table.id for table in tables]


def _draft(players: Sequence[User | Player], terms: Terms, owner_path: str, sealed_secret: str) -> Table:
    bots = [each.bot if isinstance(each, Player) else "" for each in players]
    table = draft_table(replace(terms, is_rated=terms.is_rated and not any(bots)), bots)
    table.purpose, table.owner_path, table.is_sealed = Purpose.TOURNAMENT, owner_path, bool(sealed_secret)
    table.secret = sealed_secret or table.secret
    for seat, each in zip(table.roster, players, strict=True):
        if isinstance(each, Player):
            seat.bot_number = each.bot_number
        else:
            seat.user, seat.has_arrived = each, False
    return table


def make_this_deal_last(*, table_id: str) -> None:
    execute(table_id, EndAfterThisDeal())


def unseal(*, table_id: str) -> None:
    execute(table_id, Unseal())
