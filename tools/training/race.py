"""Fit RACE in games/bots/hard/prospects.py: `python -m tools.training.race GAMES`.

The hard player plays two medium ones, and the numbers are moved until they foretell the winners best.
"""

import sys

import numpy as np

from games.bots.arena.matches import Match
from games.bots.arena.players import enter
from games.bots.hard.prospects import RACE, chance_to_win
from games.bots.hard.settling import Standings
from games.engine import Conventions

PLAYERS = ("hard", "medium", "medium")


def examples(games):
    """Each standing on the way, with the hard player moved to seat 0, and whether it went on to win."""
    match, columns, has_won = Match(tuple(enter(name, timeout=1) for name in PLAYERS)), [], []
    for number, result in enumerate(match.results(games, jobs=2)):
        for outcome in result.game.sheet[:-1]:
            standing = vars(Standings.repeating(outcome.standing, 1))
            del standing["deal"]
            columns.append([np.roll(field, -number, axis=0) for field in standing.values()])
            has_won.append(result.places[0] == 1)
    return Standings(*map(np.hstack, zip(*columns, strict=True)), deal=1), np.array(has_won)


def fit(standings, has_won):
    def surprise(race):
        chances = chance_to_win(standings, 0, Conventions(), race)
        return -np.log(np.where(has_won, chances, 1 - chances)).mean()

    race = RACE
    for step in (1.3, 1.3, 1.15, 1.15, 1.07, 1.07, 1.03):
        for name in race._fields:
            tried = (race._replace(**{name: getattr(race, name) * factor}) for factor in (1, step, 1 / step))
            race = min(tried, key=surprise)
    return race


if __name__ == "__main__":
    print(fit(*examples(int(sys.argv[1]))))
