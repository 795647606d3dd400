"""Playing to another's lead: weigh what the trick brings against what the card is worth."""

from math import prod

from games.engine import Card, Cards, marriages_in

from .memory import Memory
from .race import scores_only_as_declarer, would_win
from .worth import worth_keeping

# What each card still to come adds to the trick.
CARD_TO_COME = 3.0
# What it is worth to be on lead, and to keep the declarer off it.
THE_LEAD = 4.0
# A partner's points hurt the declarer, but are a rival's gain.
PARTNERS_SHARE = 0.3
# Three bolts cost 120; the first two may never be followed by a third.
EARLY_BOLT = 20.0


def follow(cards: Cards, memory: Memory) -> Card:
    return max(cards, key=lambda card: (_gain(card, memory) - worth_keeping(card, memory), -card.points))


def _gain(card: Card, memory: Memory) -> float:
    """What this trick should bring if the card is played to it."""
    trick = memory.view.trick
    to_come = memory.others[: len(memory.others) - len(trick)]
    points = trick.cards.points + card.points + CARD_TO_COME * len(to_come) + THE_LEAD
    takes = card.beats(trick.best.card, trick.trump)
    best = card if takes else trick.best.card
    stands = prod(1 - memory.chance_to_beat(seat, best, trick.led, trick.trump) for seat in to_come)

    for_partner = points * (1 if _only_the_contract_matters(memory) else PARTNERS_SHARE)
    if takes:
        if_it_stands = points + _marriage_to_declare(card, memory) + _bolt_escaped(memory)
    else:
        if_it_stands = for_partner if memory.is_partner(trick.winner) else 0
    if_beaten = for_partner if any(map(memory.is_partner, to_come)) else 0
    return stands * if_it_stands + (1 - stands) * if_beaten


def _only_the_contract_matters(memory: Memory) -> bool:
    """A partner's trick is as good as one's own if it scores nothing, or the declarer is about to win."""
    view = memory.view
    partners = [seat for seat in memory.others if memory.is_partner(seat)]
    return (
        view.stands_still
        or would_win(view.auction.bidder, view.contract or 0, view)
        or any(scores_only_as_declarer(seat, view) for seat in partners)
    )


def _marriage_to_declare(card: Card, memory: Memory) -> int:
    marriages = marriages_in(memory.view.hand - card, memory.view.conventions)
    return marriages[-1].points if marriages and not memory.is_spoiler else 0


def _bolt_escaped(memory: Memory) -> float:
    view, seat = memory.view, memory.seat
    if (
        not view.conventions.bolts
        or view.tricks_of(seat)
        or view.stands_still
        or seat == view.standing.barrel_seat
    ):
        return 0
    return view.rules.penalty if view.standing.bolts[seat] == view.rules.strikes - 1 else EARLY_BOLT
