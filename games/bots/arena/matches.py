"""A match: seeded games in which the players move one seat on each time."""

import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from typing import NamedTuple

from games.engine import Conventions, Game

from .players import ArenaError, Player


class Result(NamedTuple):
    """One game. `places`, and the `seconds` of each decision, are in the order of the match's players."""

    game: Game
    places: tuple[int, ...]
    seconds: tuple[list[float], ...]


@dataclass(frozen=True)
class Match:
    players: tuple[Player, ...]
    conventions: Conventions = Conventions()
    seed: int = 0

    def play(self, number: int) -> Result:
        """The game of that number, for which everybody has moved that many seats on."""
        size = len(self.players)
        seconds: tuple[list[float], ...] = tuple([] for _ in self.players)
        game = Game.new(size, self.conventions)
        while not game.ending:
            game = game.shuffle_and_deal(f"arena {self.seed} {number} {len(game.deals)}")
            while (seat := game.turn) is not None:
                index = (seat - number) % size
                player, view = self.players[index], game.view(seat)
                start = player.clock()
                try:
                    move = player.choose(view, number)
                except ArenaError as error:
                    raise ArenaError(f"game {number + 1}, deal {len(game.deals)}: {error}") from error
                seconds[index].append(player.clock() - start)
                game = game.apply(move)
        assert game.places
        return Result(game, tuple(game.places[(index + number) % size] for index in range(size)), seconds)

    def results(self, games: int, *, jobs: int) -> Iterator[Result]:
        """The first games in order, played by several processes."""
        pool = ProcessPoolExecutor(jobs, get_context("spawn"), initializer=_leave_interrupts_to_the_parent)
        try:
            yield from pool.map(self.play, range(games))
        finally:
            pool.shutdown(cancel_futures=True)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
