"""How long a player waits for the review of one deal: `python -m tools.benchmarks.deal_reviews`.

The reviewed seat plays at random, since confirming mistakes is most of the cost.
"""

import time
from random import Random
from statistics import median

from games.bots import Level, choose_move
from games.engine import Game, Verb
from games.replay.reviewer import deal_pool, review_one_deal

DEALS = 30
SEAT = 0


def badly_played(number: int, players: int) -> Game:
    game, luck = Game.new(players).shuffle_and_deal(f"deal {number}"), Random(number)
    while (turn := game.turn) is not None:
        whole_deal = [move for move in game.legal_moves if move.verb not in (Verb.CONCEDE, Verb.REDEAL)]
        game = game.apply(
            luck.choice(whole_deal) if turn == SEAT else choose_move(game.view(turn), Level.MEDIUM)
        )
    return game


def seconds_for(game: Game) -> float:
    began = time.perf_counter()
    deal_pool.submit(review_one_deal, game, SEAT).result()
    return time.perf_counter() - began


def main() -> None:
    print(f"The first, which starts the process: {seconds_for(badly_played(DEALS, 3)):.2f} s")
    for players in (3, 2):
        times = [seconds_for(badly_played(number, players)) for number in range(DEALS)]
        print(f"{players} players: median {median(times):.2f} s, longest {max(times):.2f} s")


if __name__ == "__main__":
    main()
