"""What a moderator sees of a table: no more of the game than a spectator does, and its whole chat."""

from __future__ import annotations

from typing import NamedTuple

from accounts.models import User
from games.tables.models import LIVE, ChatLine, Seat, Table
from games.tables.models.listings import Listing

MOST_LINES = 500


class Evidence(NamedTuple):
    """It holds no Table, so a template cannot reach the snapshot or the secret through it."""

    key: str
    status: str
    is_live: bool
    is_sealed: bool
    stake: int
    seats: list[tuple[str, str, int | None]]
    lines: list[ChatLine] | None

    @classmethod
    def of(cls, table: Table, moderator: User) -> Evidence:
        def row(seat: Seat, score: int | None) -> tuple[str, str, int | None]:
            final_or_current = seat.score if score is None else score
            return seat.player.label, seat.player.username, None if table.is_sealed else final_or_current

        lines = table.chat.select_related("author").order_by("-pk")[:MOST_LINES]
        return cls(
            key=table.pk,
            status=table.get_status_display(),
            is_live=table.status in LIVE,
            is_sealed=table.is_sealed,
            stake=table.stake,
            seats=[row(seat, score) for seat, score in Listing.of(table).seats],
            lines=None if _plays_the_same_cards(table, moderator) else list(lines)[::-1],
        )


def _plays_the_same_cards(table: Table, moderator: User) -> bool:
    """In a duplicate round, another table's chat may give the cards away."""
    same_round = Table.objects.filter(is_sealed=True, owner_path=table.owner_path).exclude(pk=table.pk)
    return table.is_sealed and same_round.filter(seats__user=moderator).exists()
