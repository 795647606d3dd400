"""Times Swiss seating and counts its repeats: python -m tools.benchmarks.seating"""

import random
import sys
import time
from collections import Counter
from itertools import combinations

from games.tournaments import seating

TARGET_MS = 1000
# Entrants, rounds, and how many such events to play.
CASES = [(12, 4, 500), (31, 4, 500), (40, 3, 2000), (100, 6, 100), (1000, 15, 5)]


def evening(entrants, rounds, seed):
    """Every table of an event in which places fall at random, and the longest that a round took to seat."""
    chance, points, past, slowest = random.Random(seed), Counter(), [], 0.0
    for _round in range(rounds):
        ranked = sorted(range(entrants), key=lambda entrant: (-points[entrant], chance.random()))
        began = time.perf_counter()
        tables = seating.seat(ranked, seating.table_sizes(entrants), past)
        slowest = max(slowest, time.perf_counter() - began)
        for table in tables:
            for beaten, entrant in enumerate(chance.sample(table, len(table))):
                points[entrant] += 6 * beaten / (len(table) - 1)
        past += tables
    return past, slowest


def meetings(tables):
    return [pair for table in tables for pair in combinations(sorted(table), 2)]


def repeats(things):
    return len(things) - len(set(things))


def main():
    print("entrants  rounds  events  repeat meetings  repeat fours  slowest round, ms")
    worst = 0.0
    for entrants, rounds, count in CASES:
        events, times = zip(*(evening(entrants, rounds, seed) for seed in range(count)), strict=True)
        pairs = [meetings(tables) for tables in events]
        share = sum(map(repeats, pairs)) / sum(map(len, pairs))
        fours = sum(
            repeats([each for table in tables if len(table) == 4 for each in table]) for tables in events
        )
        worst = max(worst, slowest := 1000 * max(times))
        print(f"{entrants:8}{rounds:8}{count:8}{share:17.2%}{fours:14}{slowest:19.1f}")
    return worst > TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
