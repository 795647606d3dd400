"""A premove is a card or a pass that a player picks before their turn."""

from .cards import Cards
from .deal import Deal, Phase
from .moves import Move, Verb
from .tricks import playable
from .view import View


def meaning(view: View) -> str:
    """Names all that a premove depends on: it stands while this is unchanged. Empty if none can be picked.

    The hand binds a card to its trick. A card is picked either to lead or to follow, and under one trump.
    """
    seat, hand = view.seat, view.hand
    if seat is None or not hand:
        return ""
    if view.phase is Phase.AUCTION and not view.auction.has_passed(seat):
        calls = sum(call.seat == seat for call in view.auction.calls)
        return f"{view.standing.deal}-{hand.mask:x}-call-{calls}"
    return meaning_in_play(view, seat, hand) if view.phase is Phase.PLAY else ""


def meaning_in_play(seen: View | Deal, seat: int, hand: Cards) -> str:
    if len(hand) < 2:
        return ""
    trick = seen.trick
    role = "lead" if seat == (trick.winner if trick.plays else seen.turn) else "follow"
    return f"{seen.standing.deal}-{hand.mask:x}-{role}-{trick.trump}"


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
