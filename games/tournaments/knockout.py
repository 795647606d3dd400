"""The knockout: the winner of each table goes on, until one table is left."""

from collections.abc import Sequence
from decimal import Decimal

from games.tournaments.seating import table_sizes
from games.tournaments.standings import Award, Showing


def bracket(entrants: int) -> list[list[int]]:
    """The sizes of each round's tables. The winners of a round fill the next one's seats in order."""
    rounds = [table_sizes(entrants)]
    while len(rounds[-1]) > 1:
        rounds.append(table_sizes(len(rounds[-1])))
    return rounds


def awards(table: Sequence[Showing]) -> list[Award]:
    """Places without ties: by score, then contracts made, then the lower lot.

    Every forfeit is last, and a computer player that only makes up the number comes just before them.
    """

    def merit(seat: int) -> tuple[int, ...]:
        each = table[seat]
        return not each.is_forfeit, each.lot is not None, *each.merit, each.contracts, -(each.lot or 0)

    order = sorted(range(len(table)), key=merit, reverse=True)
    return [
        Award(len(table) if each.is_forfeit else order.index(seat) + 1, Decimal(0), each.counted)
        for seat, each in enumerate(table)
    ]
