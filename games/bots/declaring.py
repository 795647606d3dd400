"""The declarer's choices before play: what to give, what to name, and when to give up."""

from itertools import combinations

from games.engine import PACK, Card, Cards, Marriage, Move, Rank, Verb, View, marriages_in

from .forecast import Forecast, forecast

# The chance that a king or queen given away completes a marriage which is then declared.
GIFT_MARRIES = 0.1
# How far the likely points must fall short of the bid for a concession: with its penalty, and without.
HOPELESS = 75
DOUBTFUL = 15

CONCEDE, REDEAL, FORFEIT = Move(Verb.CONCEDE), Move(Verb.REDEAL), Move(Verb.FORFEIT)


def give(view: View) -> Move:
    """Keep the hand that counts highest. A concession can wait for the contract, and a redeal may save it."""
    receivers = view.standing.after(view.auction.bidder)
    count = 2 if view.lays_aside else len(receivers)
    gifts = max(combinations(_spare_cards(view), count), key=lambda cards: _merit(cards, view))
    kept = view.hand - Cards.collect(gifts)
    if _count(kept, view).likely < view.auction.bid:
        if REDEAL in view.legal:
            return REDEAL
        if way_out := _gifts_that_keep_four_nines(view, count):
            return Move.give(*way_out)
    if FORFEIT in view.legal and not marriages_in(kept, view.conventions):
        return FORFEIT
    # The cheaper card goes to the opponent who is ahead.
    scores = [view.standing.scores[seat] for seat in receivers]
    return Move.give(*sorted(gifts, key=lambda card: card.points, reverse=scores[0] < scores[-1]))


def name_contract(view: View) -> Move:
    count = _count(view.hand, view)
    shortfall = view.auction.bid - count.likely
    if REDEAL in view.legal and (shortfall > 0 or _cannot_win_from_the_barrel(view)):
        return REDEAL
    if CONCEDE in view.legal and _should_concede(shortfall, view):
        return CONCEDE
    return Move(Verb.CONTRACT, _best_contract(count.sure, view))


def _count(hand: Cards, view: View) -> Forecast:
    return forecast(hand, PACK - hand, view)


def _spare_cards(view: View) -> Cards:
    """Aces and the dearest marriage are never given."""
    cards = view.hand - PACK.of(Rank.ACE)
    marriages = marriages_in(cards, view.conventions)
    return cards - marriages[-1].cards if marriages else cards


def _merit(gifts: tuple[Card, ...], view: View) -> tuple[float, int]:
    """Sure points count twice, since they alone raise the contract."""
    given = Cards.collect(gifts)
    kept = view.hand - given
    count = _count(kept, view)
    risked = sum(each.points for each in Marriage if each.cards & given and each.cards not in view.hand)
    return count.likely + count.sure - risked * GIFT_MARRIES, -given.points


def _gifts_that_keep_four_nines(view: View, count: int) -> list[Card]:
    nines = PACK.of(Rank.NINE)
    return list(view.hand - nines)[:count] if view.conventions.redeal and nines in view.hand else []


def _cannot_win_from_the_barrel(view: View) -> bool:
    return view.stands_still and not marriages_in(view.hand, view.conventions)


def _should_concede(shortfall: float, view: View) -> bool:
    """Playing on usually gives the defenders less than a concession does, and it may yet come off."""
    seat, standing, conventions = view.auction.bidder, view.standing, view.conventions
    if conventions.third_concession and standing.concessions[seat] == view.rules.strikes - 1:
        return False
    costs_only_a_bolt = not conventions.concession_penalty and standing.bolts[seat] < view.rules.strikes - 1
    return shortfall > (DOUBTFUL if costs_only_a_bolt else HOPELESS)


def _best_contract(sure: int, view: View) -> int:
    """The sure points, but no more than the barrel needs, and never onto the dump truck.

    A failure costs the whole contract and a raise gains only its step, so nothing is staked on hope.
    """
    score = view.standing.scores[view.auction.bidder]
    factor = 2 if view.is_golden else 1
    amounts = [move.number for move in view.legal if move.verb is Verb.CONTRACT]
    if dump_truck := view.rules.dump_truck:
        amounts = [amount for amount in amounts if score + amount * factor != dump_truck] or amounts
    amounts = [amount for amount in amounts if amount <= sure] or amounts[:1]
    return next((amount for amount in amounts if score + amount * factor >= view.rules.barrel), amounts[-1])
