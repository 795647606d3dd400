"""Who sits with whom in a Swiss round. Entrants are numbers here, and nothing is left to chance."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, permutations
from typing import TypeVar

from games.tournaments.parting import Blocks, part

T = TypeVar("T")

USUAL_SIZE = 3
# What it costs to meet somebody again, and to sit again at a table that is not of three.
REPEAT_MEETING = 3
REPEAT_ODD_TABLE = 2
# Sitting with somebody across a block costs more than any number of repeats.
BLOCKED_MEETING = 1000
# How many tables up or down a player may be moved, and how often the room is gone through.
REACH = 15
PASSES = 6


def table_sizes(entrants: int) -> list[int]:
    """Tables of three, and last a table of four for each entrant left over. Five sit as three and two."""
    if entrants < 2:
        raise ValueError(f"A round needs two entrants, not {entrants}.")
    threes, left_over = divmod(entrants, USUAL_SIZE)
    if left_over > threes:
        return [USUAL_SIZE] * threes + [left_over]
    return [USUAL_SIZE] * (threes - left_over) + [USUAL_SIZE + 1] * left_over


def split(items: Sequence[T], sizes: Iterable[int]) -> list[list[T]]:
    return [list(items[start:end]) for start, end in pairwise(accumulate(sizes, initial=0))]


def seat(
    ranked: Sequence[int],
    sizes: Sequence[int],
    past: Iterable[Sequence[int]] = (),
    blocked: Iterable[tuple[int, int]] = (),
) -> list[list[int]]:
    """Seat neighbours in the standings together, then swap between near tables to avoid repeats.

    `past` has the entrants of every table of the earlier rounds, and `blocked` the pairs to keep apart.
    """
    blocks: Blocks = defaultdict(set)
    for one, other in blocked:
        blocks[one].add(other)
        blocks[other].add(one)
    tables, history = split(ranked, sizes), _History(past, blocks)
    for _pass in range(PASSES):
        swaps = [_swap_away(tables, index, entrant, history) for index, entrant in _seats(tables)]
        if not any(swaps):
            break
    return part(tables, blocks)


class _History:
    def __init__(self, past: Iterable[Sequence[int]], blocks: Blocks) -> None:
        self.blocks = blocks
        self.met: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.odd_tables: Counter[int] = Counter()
        for table in past:
            for one, other in permutations(table, 2):
                self.met[one][other] += 1
            if len(table) != USUAL_SIZE:
                self.odd_tables.update(table)

    def cost(self, entrant: int, table: Sequence[int], instead_of: int) -> int:
        """What is repeated if `entrant` has the seat of `instead_of` at this table."""
        met = self.met[entrant]
        meetings = sum(met.get(other, 0) for other in table if other != instead_of)
        odd_tables = self.odd_tables[entrant] if len(table) != USUAL_SIZE else 0
        foes = self.blocks.get(entrant)
        blocked = sum(other in foes for other in table if other != instead_of) if foes else 0
        return REPEAT_MEETING * meetings + REPEAT_ODD_TABLE * odd_tables + BLOCKED_MEETING * blocked


def _seats(tables: list[list[int]]) -> Iterator[tuple[int, int]]:
    for index, table in enumerate(tables):
        # From the bottom of the table up, so that its leader is the last to be moved.
        for place in reversed(range(len(table))):
            yield index, table[place]


def _swap_away(tables: list[list[int]], index: int, entrant: int, history: _History) -> bool:
    """Make the nearest swap that leaves fewer repeats, if this entrant has any."""
    here = tables[index]
    if not (cost := history.cost(entrant, here, entrant)):
        return False
    for there, other in _neighbours(tables, index):
        before = cost + history.cost(other, there, other)
        if history.cost(entrant, there, other) + history.cost(other, here, entrant) < before:
            here[here.index(entrant)], there[there.index(other)] = other, entrant
            return True
    return False


def _neighbours(tables: list[list[int]], index: int) -> Iterator[tuple[list[int], int]]:
    """The players of other tables, the nearest in the standings first."""
    for distance in range(1, REACH + 1):
        if (below := index + distance) < len(tables):
            yield from ((tables[below], other) for other in tables[below])
        if (above := index - distance) >= 0:
            yield from ((tables[above], other) for other in reversed(tables[above]))
