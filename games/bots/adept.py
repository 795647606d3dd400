"""The old hand: has the hard player's habits, but none of its calculation.

It errs as a person does. It bids by counting, forgets small cards, reads nothing into what the others have
chosen, and plays nothing out in its head.
"""

import numpy as np

from games.engine import PACK, Cards, Move, Phase, Rank, Verb, View

from . import medium
from .hard.evidence import Evidence
from .hard.guessing import any_play
from .hard.habits import fitted_habits
from .hard.masks import CARD, mask_of, place_of
from .hard.playout import Playouts
from .hard.prospects import winning
from .hard.sight import sight_of
from .hard.stakes import Stakes
from .race import worth_naming

# Once their trick has been turned over, these are forgotten, unless they are trumps.
SMALL = PACK.of(Rank.NINE) | PACK.of(Rank.JACK)


def choose(view: View) -> Move:
    """Whether to bid, and whether to play at all, it decides as the medium player does."""
    counted = medium.choose(view)
    if len(view.legal) == 1 or counted.verb not in (Verb.GIVE, Verb.CONTRACT, Verb.PLAY):
        return counted
    deal = any_play(Evidence(view))
    if view.phase is Phase.GIVE:
        return _give(view, deal)
    return _name_contract(view, deal) if view.phase is Phase.CONTRACT else _play(view, deal)


def forgotten(view: View) -> Cards:
    small = SMALL - PACK.of(view.trump)
    return Cards.collect(card for trick in view.tricks[:-1] for card in trick.cards & small)


def _give(view: View, deal: Playouts) -> Move:
    cards = []
    while deal.is_giving:
        places = fitted_habits(view.conventions).pick(deal)
        cards.append(CARD[places.item()])
        deal.move(places)
    return Move.give(*cards)


def _name_contract(view: View, deal: Playouts) -> Move:
    contracts = worth_naming([move.number for move in view.legal if move.number], view)
    chances = fitted_habits(view.conventions).chances_to_make(deal)
    worth = Stakes.of(view, winning).expected(np.array(contracts, np.int32), chances)
    return Move(Verb.CONTRACT, contracts[worth.argmax()])


def _play(view: View, deal: Playouts) -> Move:
    # The habits see which cards are still out, but not in whose hand.
    deal.hands[deal.own_role.item() - 1] |= mask_of(forgotten(view))
    (appeal,) = fitted_habits(view.conventions).own.appeal(sight_of(deal))
    plays = [move for move in view.legal if move.verb is Verb.PLAY]
    return max(plays, key=lambda move: appeal[place_of(move.card)])
