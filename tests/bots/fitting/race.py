"""Fit RACE in games/bots/hard/prospects.py: `python -m tests.bots.fitting.race DEALS`.

Whole games of the hard player are slow, so it plays single deals against medium. Many games are strung
together from their results, and the numbers are moved until they foretell the winners of those games best.
"""

import sys
from dataclasses import replace
from math import log
from random import Random
from statistics import fmean

from games.bots import Level, choose_move
from games.bots.hard.playout import TRICK
from games.bots.hard.prospects import RACE, chance_to_win
from games.bots.hard.settling import Settled, Terms, settle
from games.engine import Barrel, Conventions, Game, Standing

HARD_SEAT = 0
CLASSIC = Conventions()
GAMES = 3000


def play_deal(standing, seed):
    """The terms, ending and tallies of a deal from this standing."""
    game = Game.resume(standing)
    while not game.sheet:
        game = game.shuffle_and_deal(f"race {seed} {len(game.deals)}")
        while (seat := game.turn) is not None:
            game = game.apply(choose_move(game.view(seat), Level.HARD if seat == HARD_SEAT else Level.MEDIUM))
    (outcome,), winners = game.sheet, [trick.winner for trick in game.deals[-1].tricks]
    seats = (outcome.declarer, *standing.after(outcome.declarer))
    tallies = [outcome.points[seat] + TRICK * winners.count(seat) for seat in seats]
    return Terms(seats, outcome.contract), outcome.ended_by, tallies


def play_deals(count):
    """Results, by who is on the barrel."""
    results = {}
    for sitter in (None, 0, 1, 2):
        scores = tuple(880 if seat == sitter else 500 for seat in range(3))
        standing = replace(
            Standing.opening(3), scores=scores, barrel=None if sitter is None else Barrel(sitter)
        )
        results[sitter] = [
            play_deal(replace(standing, hundred=number % 3), f"{sitter} {number}")
            for number in range(count if sitter is None else count // 3)
        ]
    return results


def string_games(results, luck):
    """Some standings of each game, and whether the hard player went on to win."""
    for _ in range(GAMES):
        passed = [Settled(Standing.opening(3), is_over=False)]
        while not passed[-1].is_over:
            standing = passed[-1].standing
            passed.append(settle(standing, CLASSIC, *luck.choice(results[standing.barrel_seat])))
        won = chance_to_win(passed.pop(), HARD_SEAT, CLASSIC)
        yield from ((settled, won) for settled in luck.sample(passed, 4))


def fit(examples):
    def surprise(race):
        chances = ((chance_to_win(settled, HARD_SEAT, CLASSIC, race), won) for settled, won in examples)
        return -fmean(log(chance if won else 1 - chance) for chance, won in chances)

    race = RACE
    for step in (1.3, 1.3, 1.15, 1.15, 1.07, 1.07, 1.03):
        for name in race._fields:
            tried = (race._replace(**{name: getattr(race, name) * factor}) for factor in (1, step, 1 / step))
            race = min(tried, key=surprise)
    return race


if __name__ == "__main__":
    examples = list(string_games(play_deals(int(sys.argv[1])), Random(0)))
    print(fit(examples), f"won {fmean(won for _, won in examples):.0%}")
