"""Duplicate: every table has the same cards, and a player's rivals are those who held the same seat."""

from collections.abc import Sequence

from games.tournaments import standings
from games.tournaments.seating import USUAL_SIZE
from games.tournaments.standings import Award, Showing


def table_sizes(entrants: int) -> list[int]:
    """The entrants at each table. Computer players fill the last one to three."""
    threes, left_over = divmod(entrants, USUAL_SIZE)
    return [USUAL_SIZE] * threes + [left_over] * bool(left_over)


def lead(one: Showing, other: Showing) -> int:
    """How far `one` is ahead after the deals that both played, since a time cap may cut one game short."""
    deals = min(len(one.totals), len(other.totals))
    return one.totals[deals - 1] - other.totals[deals - 1] if deals else 0


def awards(tables: Sequence[Sequence[Showing]]) -> list[list[Award]]:
    """Up to six points by the share of rivals beaten, and the mean lead over them for a tie-break.

    A lone table has nobody to be compared with, so it plays for place points.
    """
    at_own_table = [standings.awards(table) for table in tables]
    if len(tables) == 1:
        return at_own_table
    holders = list(zip(*tables, strict=True))
    return [
        [_compared(number, holders[seat], award) for seat, award in enumerate(table)]
        for number, table in enumerate(at_own_table)
    ]


def _compared(number: int, holders: Sequence[Showing], at_own_table: Award) -> Award:
    own, rivals = holders[number], [*holders[:number], *holders[number + 1 :]]
    if own.is_forfeit:
        return at_own_table
    leads = [lead(own, rival) for rival in rivals if not rival.is_forfeit]
    beaten = len(rivals) - sum(each <= 0 for each in leads)
    points = standings.share_of_points(beaten, leads.count(0), len(rivals))
    return Award(at_own_table.place, points, round(sum(leads) / len(leads)) if leads else 0)
