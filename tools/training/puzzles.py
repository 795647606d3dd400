"""Make and check the puzzles that ship with the portal.

`python -m tools.training.puzzles make SEED BIDS GIVES LEADS` adds to them until each kind has so many.
`python -m tools.training.puzzles check SEED` values every move afresh, and names the puzzles that fail.
"""

import json
import sys
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random

import numpy as np

from games.bots import Level
from games.bots.hard.prospects import scoring
from games.bots.puzzles import Kind, find_puzzles, shipped
from games.bots.puzzles.exams import EXAMS
from games.bots.puzzles.judging import AS_GOOD, STANDARDS
from games.bots.puzzles.shelf import SHELF
from games.engine import Game

from .styles import bold, medium, plain

PLAYERS = (medium, medium, medium, medium, bold, plain)
# No first theme may have a greater share of its kind.
VARIETY = 0.5
# After its first batches of guesses, the check leaves out moves that are so many points behind.
FIRST_BATCHES, FAR_BEHIND = 3, 35


def any_game(seed):
    game, players = Game.new(), Random(seed).choices(PLAYERS, k=3)
    while not game.ending:
        game = game.shuffle_and_deal(f"{seed} {len(game.deals)}")
        while (seat := game.turn) is not None:
            game = game.apply(players[seat](game.view(seat), 0))
    return game


def make(seed, *counts):
    """Two games in three are searched for what misleads `medium`, and the third for easier puzzles too."""
    wanted, keys = dict(zip(Kind, counts, strict=True)), {puzzle.key for puzzle in shipped()}
    found, themes = Counter(each.kind for each in shipped()), Counter(each.themes[0] for each in shipped())
    with Path(str(SHELF)).open("a", encoding="utf-8") as shelf:
        for number in count():
            if not (kinds := [kind for kind in Kind if found[kind] < wanted[kind]]):
                return
            game = any_game(f"puzzles {seed} {number}")
            kind = min(kinds, key=lambda kind: found[kind] / wanted[kind])
            misleading = [Level.MEDIUM] if number % 3 else [Level.MEDIUM, Level.EASY]
            for puzzle in find_puzzles(game, seed=seed, kinds=[kind], misleading=misleading):
                has_room = found[kind] < wanted[kind] and themes[puzzle.themes[0]] < VARIETY * wanted[kind]
                if has_room and puzzle.key not in keys:
                    found[kind] += 1
                    themes[puzzle.themes[0]] += 1
                    print(json.dumps(puzzle.as_dict(), separators=(",", ":")), file=shelf, flush=True)
            print(f"game {number + 1}:", *(f"{found[kind]} {kind}" for kind in Kind), flush=True)


def fresh_losses(puzzle, luck):
    """How far each move is behind the best. It uses neither the stored values nor the judge's statistics."""
    view = puzzle.view
    moves, sums, losses = list(view.legal), dict.fromkeys(view.legal, 0), {}
    for batch in range(1, STANDARDS[puzzle.kind].batches + 1):
        for move, showing in zip(moves, EXAMS[puzzle.kind](view, scoring, luck).sit(moves), strict=True):
            sums[move] += showing.values.mean(axis=1)
        worth = {move: np.max(sums[move]) / batch for move in moves}
        best = max(worth.values())
        losses |= {move: best - worth[move] for move in moves}
        if batch >= FIRST_BATCHES and len(moves := [each for each in moves if losses[each] < FAR_BEHIND]) < 2:
            break
    return losses


def fault_in(puzzle, luck):
    losses = fresh_losses(puzzle, luck)
    worst_right = max(losses[move] for move in puzzle.answers)
    best_wrong = min(loss for move, loss in losses.items() if not puzzle.accepts(move))
    if best_wrong <= AS_GOOD or worst_right >= STANDARDS[puzzle.kind].most_lost:
        return f"a right answer loses {worst_right:.1f}, and a wrong one {best_wrong:.1f}"
    return None


def check(seed):
    puzzles, faults = shipped(), 0
    for puzzle in puzzles:
        if fault := fault_in(puzzle, Random(f"check {seed} {puzzle.key}")):
            faults += 1
            print(puzzle.key, puzzle.kind, fault, flush=True)
    confirmed = len(puzzles) - faults
    print(f"{confirmed} of {len(puzzles)} confirmed: {confirmed / len(puzzles):.1%}")
    return confirmed < 0.99 * len(puzzles)


if __name__ == "__main__":
    command, *numbers = sys.argv[1:]
    sys.exit({"make": make, "check": check}[command](*map(int, numbers)))
