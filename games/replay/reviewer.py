"""Running a review outside the web process. This module needs no Django."""

import os
from collections.abc import Callable
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from core.processes import ProcessPool
from games.bots.review import BRISK, Review, review
from games.engine import Game

AT_ONCE = min(2, max(1, (os.cpu_count() or 1) // 2))
POLL_SECONDS = 0.25

Progress = Callable[[int], None]
StandIns = frozenset[tuple[int, int]]

# Not the bots' pool: a move must never wait behind a review.
pool = ProcessPool(workers=AT_ONCE)
# Nor must a deal, whose player is waiting, stand behind a whole game.
deal_pool = ProcessPool(workers=AT_ONCE)


def review_here(game: Game, seat: int, stand_ins: StandIns, progress: Progress) -> Review:
    """The seed is fixed, so a review that is done twice comes out the same."""
    return review(
        game, seat, seed=0, stand_ins=stand_ins, progress=lambda done, total: progress(100 * done // total)
    )


def review_one_deal(game: Game, seat: int) -> Review:
    return review(game, seat, depth=BRISK)


def review_in_pool(game: Game, seat: int, stand_ins: StandIns, progress: Progress) -> Review:
    """Wait for another process, and pass on the percentage that it has done."""
    receiver, sender = Pipe(duplex=False)
    with receiver, sender:
        future, percent = pool.submit(_review_and_report, game, seat, stand_ins, sender), 0
        while not future.done():
            if receiver.poll(POLL_SECONDS):
                percent = receiver.recv()
            progress(percent)
        return future.result()


def _review_and_report(game: Game, seat: int, stand_ins: StandIns, sender: Connection) -> Review:
    with sender:
        return review_here(game, seat, stand_ins, sender.send)
