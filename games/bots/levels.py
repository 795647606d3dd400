"""The levels of computer player, and the one that stands in for an absent person."""

from enum import StrEnum

from games.engine import Move, Phase, Rank, View


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"


def choose_move(view: View, level: Level, seed: int = 0) -> Move:
    """One of `view.legal`; the same for the same view, level and seed."""
    return stand_in_move(view)


def stand_in_move(view: View) -> Move:
    """Play for an absent person: never bid, raise, go dark or concede."""
    moves = [move for move in view.legal if move.cards]
    if view.phase is Phase.GIVE:
        return min(
            moves, key=lambda move: sum(10 * bool(card.rank in "KQ") + card.points for card in move.cards)
        )
    if view.phase is not Phase.PLAY:
        return view.legal[0]
    if not view.trick:
        return max(moves, key=lambda move: (bool(view.would_declare(move.card)), move.card.rank is Rank.ACE))
    winners = [move for move in moves if move.card.beats(view.trick.best.card, view.trump)]
    return winners[-1] if winners else min(moves, key=lambda move: move.card.points)
