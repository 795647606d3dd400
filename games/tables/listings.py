"""Tables as lists show them."""

from typing import NamedTuple

from accounts.models import User
from games.tables.models import Status, Table
from games.tables.players import Player


class Listing(NamedTuple):
    table: Table
    players: list[tuple[Player, int | None]]
    deal: int | None
    is_my_turn: bool

    @classmethod
    def of(cls, table: Table, user_id: int | None) -> "Listing":
        if table.status != Status.PLAYING:
            return cls(table, [(seat.player, None) for seat in table.roster], None, False)
        game, mine = table.game, table.seat_of(user_id)
        players: list[tuple[Player, int | None]] = [(s.player, game.scores[s.index]) for s in table.roster]
        return cls(table, players, game.standing.deal, mine is not None and game.turn == mine.index)


def games_to_resume(user: User) -> list[Listing]:
    tables = Table.objects.live().seating(user).with_roster().order_by("-waiting_since")
    return [Listing.of(table, user.pk) for table in tables]
