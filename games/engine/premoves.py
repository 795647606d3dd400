"""A premove is a card or a pass that a player picks before their turn."""

from .deal import Phase
from .moves import Move, Verb
from .tricks import playable
from .view import View


def meaning(view: View) -> str:
    """Names all that a premove depends on: it stands while this is unchanged. Empty if none can be picked.

    The hand binds a card to its trick. A card is picked either to lead or to follow, and under one trump.
    """
    seat, trick = view.seat, view.trick
    if seat is None or not view.hand:
        return ""
    holding = f"{view.standing.deal}-{view.hand.mask:x}"
    if view.phase is Phase.AUCTION and not view.auction.has_passed(seat):
        return f"{holding}-call-{sum(call.seat == seat for call in view.auction.calls)}"
    if view.phase is Phase.PLAY and len(view.hand) > 1:
        leads = seat == (trick.winner if trick else view.turn)
        return f"{holding}-{'lead' if leads else 'follow'}-{view.trump}"
    return ""


def is_possible(view: View, move: Move) -> bool:
    """Whether it may still turn out legal. A right to a redeal is never given up unseen."""
    if view.phase is Phase.AUCTION:
        return move.verb is Verb.PASS
    if move.verb is not Verb.PLAY:
        return False
    if view.legal:
        return move in view.legal and Move(Verb.REDEAL) not in view.legal
    is_for_next_trick = any(play.seat == view.seat for play in view.trick.plays)
    followable = playable(view.hand, view.trick, must_trump=view.rules.must_trump)
    return move.card in (view.hand if is_for_next_trick else followable)
