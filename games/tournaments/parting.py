"""Parting blocked pairs that no single swap of two entrants can part."""

from collections.abc import Iterator

# Each entrant who is in a block, with those on its other side.
Blocks = dict[int, set[int]]

# The round waits for the search, which is a graph colouring and so may take for ever.
MOST_STEPS = 5000


def part(tables: list[list[int]], blocks: Blocks) -> list[list[int]]:
    """Tables of the same sizes at which no blocked pair meets, or these if none are found."""
    if not any(blocks.get(entrant, set()).intersection(table) for table in tables for entrant in table):
        return tables
    homes = {entrant: index for index, table in enumerate(tables) for entrant in table}
    awkward = sorted((each for each in homes if blocks.get(each)), key=lambda each: -len(blocks[each]))
    parted: list[list[int]] = [[] for _table in tables]

    def choices(entrant: int) -> Iterator[list[int]]:
        """The tables that can take this entrant, the nearest to their own first."""
        foes = blocks.get(entrant, set())
        for index in sorted(range(len(tables)), key=lambda index: abs(index - homes[entrant])):
            if len(parted[index]) < len(tables[index]) and foes.isdisjoint(parted[index]):
                yield parted[index]

    # Backtracking, with a stack of its own because a thousand entrants are too deep for Python's.
    untried, taken = [choices(awkward[0])], list[list[int]]()
    for _step in range(MOST_STEPS):
        if (table := next(untried[-1], None)) is None:
            if not taken:
                break
            untried.pop()
            taken.pop().pop()
            continue
        table.append(awkward[len(taken)])
        taken.append(table)
        if len(taken) == len(awkward):
            for entrant in homes:
                if not blocks.get(entrant):
                    next(choices(entrant)).append(entrant)
            return parted
        untried.append(choices(awkward[len(taken)]))
    return tables
