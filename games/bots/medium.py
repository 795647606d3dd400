"""The club player: counts the hand, remembers the cards and minds the score."""

from games.engine import Cards, Move, Phase, Rank, Verb, View, marriages_in

from .bidding import call
from .declaring import REDEAL, give, name_contract
from .following import follow
from .leading import lead
from .memory import Memory


def choose(view: View) -> Move:
    match view.phase:
        case Phase.DARK:
            # An unseen hand makes 120 too seldom for the doubled stake.
            return Move(Verb.LOOK)
        case Phase.AUCTION:
            return call(view)
        case Phase.TAKE:
            return Move(Verb.TAKE, 1)
        case Phase.GIVE:
            return give(view)
        case Phase.CONTRACT:
            return name_contract(view)
        case _:
            return _play(view)


def _play(view: View) -> Move:
    if REDEAL in view.legal and not _worth_defending(view):
        return REDEAL
    cards = Cards.collect(move.card for move in view.legal if move.verb is Verb.PLAY)
    if len(cards) == 1:
        return Move.play(min(cards))
    memory = Memory(view)
    return Move.play(follow(cards, memory) if view.trick else lead(memory))


def _worth_defending(view: View) -> bool:
    """A marriage, and an ace to get in with."""
    return bool(marriages_in(view.hand, view.conventions) and view.hand.of(Rank.ACE))
