"""Whole games between computer players. `python -m tests.bots.matches` prints the figures in docs/bots.md."""

import sys
from math import sqrt
from statistics import mean
from time import process_time

from games.bots import Level, choose_move
from games.engine import Conventions, Ending, Game

EASY, MEDIUM = Level.EASY, Level.MEDIUM
TABLES = [
    (MEDIUM, EASY, EASY),
    (MEDIUM, EASY),
    (MEDIUM, EASY, EASY, EASY),
    (MEDIUM, MEDIUM, MEDIUM),
    (MEDIUM, MEDIUM),
    (MEDIUM, MEDIUM, MEDIUM, MEDIUM),
    (EASY, EASY, EASY),
]


def play_game(levels, seed, choose=choose_move):
    game = Game.new(len(levels), Conventions())
    while not game.ending:
        if game.in_play:
            game = game.apply(choose(game.view(game.turn), levels[game.turn], seed))
        else:
            game = game.shuffle_and_deal(f"match {seed} {len(game.deals)}")
    return game


def play_match(levels, games, choose=choose_move):
    """Each game, and whether the first of `levels` won it. That player moves one seat on for every game."""
    for number in range(games):
        seat = number % len(levels)
        game = play_game(levels[-seat:] + levels[:-seat], number, choose)
        yield game, game.places[seat] == 1


def report(levels, games):
    times = []

    def timed(view, level, seed):
        start = process_time()
        move = choose_move(view, level, seed)
        if level is levels[0]:
            times.append(process_time() - start)
        return move

    results = [(won, len(game.sheet), game.ending) for game, won in play_match(levels, games, timed)]
    wins, deals, endings = zip(*results, strict=True)
    error = sqrt(mean(wins) * (1 - mean(wins)) / games)
    return (
        f"{', '.join(levels)}: the first wins {mean(wins):.0%} ± {error:.0%}; "
        f"{mean(deals):.0f} deals ({min(deals)} to {max(deals)}); "
        f"{endings.count(Ending.BARREL)} of {games} end at the barrel; {mean(times) * 1000:.2f} ms a decision"
    )


if __name__ == "__main__":
    for table in TABLES:
        print(report(table, int(sys.argv[1]) if sys.argv[1:] else 300), flush=True)
