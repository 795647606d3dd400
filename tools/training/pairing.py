"""Compare `hard` with another player: `python -m tools.training.pairing GAMES SEED BASELINE OPPONENT`.

`hard` plays whole games against two of OPPONENT, and each deal is played again with BASELINE in its seat. The
luck of the cards cancels, so the gain is known far better than the wins alone tell. Both are levels or
programs, as in the arena. If they are the same, `hard` plays each deal in the other two seats instead.
"""

import sys
from functools import cache
from math import sqrt
from statistics import fmean, quantiles
from time import process_time

import numpy as np

from games.bots import Level, choose_move
from games.bots.arena.players import enter
from games.bots.arena.standings import confidence_interval
from games.bots.hard.prospects import RACE, chance_to_win, scoring
from games.bots.hard.settling import Standings
from games.engine import Game

SEATS = range(3)
AMONG_EQUALS = RACE._replace(edge=0, own_attempt=RACE.others_attempt)


def played_out(game, seat, player, opponent):
    while (turn := game.turn) is not None:
        game = game.apply((player if turn == seat else opponent)(game.view(turn)))
    return game


def worth(game, seat, race):
    """The seat's lead in points, and its chance to win."""
    standings = Standings.repeating(game.standing, 1)
    standings.is_over[:] = bool(game.ending)
    aims = scoring(standings, seat, game.conventions), chance_to_win(standings, seat, game.conventions, race)
    return np.hstack(aims)


def gain_in(dealt, own, seat, hard, baseline, opponent):
    if baseline is not opponent:
        return worth(own, seat, RACE) - worth(played_out(dealt, seat, baseline, opponent), seat, RACE)
    # Among equals, the leads of the three seats add up to nothing, and their chances to one.
    deals = [own if each == seat else played_out(dealt, each, hard, opponent) for each in SEATS]
    return np.mean([worth(deals[each], each, AMONG_EQUALS) for each in SEATS], axis=0) - (0, 1 / 3)


def compare(games, seed, baseline_name, opponent_name):
    seconds, gains, wins = [], [], 0

    def hard(view):
        start = process_time()
        move = choose_move(view, Level.HARD)
        seconds.append(process_time() - start)
        return move

    @cache
    def rival(name):
        """Deals that begin alike are asked about once."""
        player = enter(name, timeout=600)
        return cache(lambda view: view.legal[0] if len(view.legal) == 1 else player.choose(view, 0))

    for number in range(games):
        game, seat = Game.new(), number % len(SEATS)
        while not game.ending:
            dealt = game.shuffle_and_deal(f"pairing {seed} {number} {len(game.deals)}")
            game = played_out(dealt, seat, hard, rival(opponent_name))
            gains.append(gain_in(dealt, game, seat, hard, rival(baseline_name), rival(opponent_name)))
        wins += game.places[seat] == 1
        print(report(number + 1, wins, np.array(gains), seconds), flush=True)


def report(games, wins, gains, seconds):
    """With 95% intervals. The gains in a game's deals add up to the gain in its chance to be won."""
    (points, chance), margins = gains.mean(axis=0), 1.96 * gains.std(axis=0) / sqrt(len(gains))
    deals, (low, high) = len(gains) / games, confidence_interval(wins, games)
    return (
        f"won {wins} of {games} ({low:.1%} to {high:.1%}); in {len(gains)} deals gained"
        f" {points:+.1f} ± {margins[0]:.1f} points a deal,"
        f" {chance * deals:+.1%} ± {margins[1] * deals:.1%} of games;"
        f" mean {1000 * fmean(seconds):.0f} ms, p99 {1000 * quantiles(seconds, n=100)[-1]:.0f} ms"
    )


if __name__ == "__main__":
    compare(int(sys.argv[1]), int(sys.argv[2]), *sys.argv[3:])
