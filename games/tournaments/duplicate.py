"""Duplicate: every table has the same cards, and a player's rivals are those who held the same seat."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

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


def awards_by_cards(tables: Sequence[Sequence[Showing]], cards: Sequence[Hashable]) -> list[list[Award]]:
    """Compare only tables that had the same `cards`, since a voided one is played again with fresh ones."""
    alike = defaultdict(list)
    for number, key in enumerate(cards):
        alike[key].append(number)
    earned: dict[int, list[Award]] = {}
    for numbers in alike.values():
        group = [tables[number] for number in numbers]
        is_left_out = len(group) == 1 < len(tables)
        earned.update(zip(numbers, [_left_out(*group)] if is_left_out else awards(group), strict=True))
    return [earned[number] for number in range(len(tables))]


def _left_out(table: Sequence[Showing]) -> list[Award]:
    """Place points, and the lead over its own table: a plain score would outweigh other tables' leads."""
    return [
        award._replace(counted=_mean_lead(table[seat], _others(table, seat)))
        for seat, award in enumerate(standings.awards(table))
    ]


def _compared(number: int, holders: Sequence[Showing], at_own_table: Award) -> Award:
    own, rivals = holders[number], _others(holders, number)
    award = at_own_table._replace(counted=_mean_lead(own, rivals))
    if own.is_forfeit:
        return award
    leads = [lead(own, rival) for rival in rivals if not rival.is_forfeit]
    beaten = len(rivals) - sum(each <= 0 for each in leads)
    return award._replace(points=standings.share_of_points(beaten, leads.count(0), len(rivals)))


def _mean_lead(own: Showing, rivals: Sequence[Showing]) -> int:
    """A forfeit is as far behind as its score leaves it, and never better off than that score."""
    stayed = [rival for rival in rivals if not rival.is_forfeit]
    leads = [own.counted - rival.score if own.is_forfeit else lead(own, rival) for rival in stayed]
    mean = round(sum(leads) / len(leads)) if leads else 0
    return min(mean, own.counted) if own.is_forfeit else mean


def _others(showings: Sequence[Showing], index: int) -> list[Showing]:
    return [*showings[:index], *showings[index + 1 :]]
