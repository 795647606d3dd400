"""Making puzzles of the positions in a game."""

from collections.abc import Collection, Iterator
from itertools import islice
from random import Random

from games.bots.levels import Level, choose_move
from games.bots.review import SMALLEST_MISTAKE
from games.engine import Deal, Game, Move

from .explaining import facts_of
from .judging import Verdict, verdict_on
from .puzzle import Kind, Puzzle

# A search looks at no more of a game's positions, which takes a few seconds.
MOST_POSITIONS = 80
# A difference in the contract, its percent made or the points taken that is large enough to explain by.
TELLING = 5
# A contract that is made less often, in percent, is as good as lost.
IN_REACH = 15
# A first rating adds these up: for each level that errs, for few right answers, and for a narrow margin.
EASIEST = 900
FOR_MISLEADING = {Level.MEDIUM: 400, Level.EASY: 150}
FOR_A_NEEDLE, FOR_A_NARROW_MARGIN = 300, 400


def judge(game: Game, deal: int, move: int, *, seed: int = 0) -> Puzzle | None:
    """The puzzle before that move of that deal, both counted from 0 as in a review's `Mark`.

    None unless the seat is to bid, give or lead, and every move is right or wrong beyond doubt. The verdict
    depends only on the seed and what the seat could know. It takes up to a second or two.
    """
    whole = game.deals[deal]
    position = next(islice(_positions(whole), move, None), None)
    if position is None:
        raise IndexError(f"deal {deal} has no move {move}")
    return _puzzle(position, [turn.move for turn in whole.history[move : move + 1]], seed)


def find_puzzles(
    game: Game,
    *,
    seed: int = 0,
    kinds: Collection[Kind] = tuple(Kind),
    misleading: Collection[Level] = tuple(FOR_MISLEADING),
) -> Iterator[Puzzle]:
    """At most one from each finished deal: a position in which one of these levels goes wrong."""
    finished = [deal for deal in game.deals if deal is not game.in_play]
    candidates = [
        (number, position)
        for number, deal in enumerate(finished)
        for position in _positions(deal)
        if Kind.of(position.view(position.turn)) in kinds
    ]
    used = set()
    for number, position in Random(seed).sample(candidates, min(MOST_POSITIONS, len(candidates))):
        if number not in used:
            traps = [choose_move(position.view(position.turn), level) for level in misleading]
            if (puzzle := _puzzle(position, traps, seed, traps=traps)) and _is_telling(puzzle):
                used.add(number)
                yield puzzle


def _is_telling(puzzle: Puzzle) -> bool:
    """Whether the figures show why the answer is better. Salvage from a lost contract makes a dull puzzle."""
    best, wrong, view = puzzle.best, puzzle.option(puzzle.temptation), puzzle.view
    if puzzle.kind is Kind.BID or not best.contract:
        return True
    if view.seat != view.declarer:
        return max(best.points - wrong.points, wrong.made - best.made) >= TELLING
    gains = (best.contract - wrong.contract, best.made - wrong.made, best.points - wrong.points)
    return best.made >= IN_REACH and max(gains) >= TELLING


def _positions(deal: Deal) -> Iterator[Game]:
    """A game of this deal alone, each time that it waits for a move."""
    game = Game.resume(deal.standing, deal.conventions).deal(deal.layout)
    for turn in deal.history:
        yield game
        game = game.apply(turn.move)
    if game.in_play:
        yield game


def _puzzle(position: Game, tempting: list[Move], seed: int, traps: Collection[Move] = ()) -> Puzzle | None:
    view = position.view(position.turn)
    kind, luck = Kind.of(view), Random(f"puzzle {seed} {view.hand} {view.auction.bid}")
    if kind is None or not (verdict := verdict_on(view, kind, luck, traps=traps)):
        return None
    habits = {level: choose_move(view, level) for level in FOR_MISLEADING}
    suspects = [*tempting, *habits.values(), *(option.move for option in verdict.options)]
    temptation = next(move for move in suspects if move not in verdict.answers)
    return Puzzle(
        game=position,
        kind=kind,
        answers=verdict.answers,
        temptation=temptation,
        options=verdict.options,
        facts=facts_of(view, kind, verdict, temptation),
        difficulty=_difficulty(verdict, temptation, habits),
    )


def _difficulty(verdict: Verdict, temptation: Move, habits: dict[Level, Move]) -> int:
    answers, options = verdict
    margin = options[0].value - next(option.value for option in options if option.move == temptation)
    rating = (
        EASIEST
        + sum(FOR_MISLEADING[level] for level, move in habits.items() if move not in answers)
        + FOR_A_NEEDLE * (1 - 2 * len(answers) / len(options))
        + FOR_A_NARROW_MARGIN * SMALLEST_MISTAKE / margin
    )
    return int(round(rating, -1))
