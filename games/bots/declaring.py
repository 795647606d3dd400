"""The declarer's choices before play: what to give, what to name, and when to give up."""

from itertools import combinations

from games.engine import PACK, Card, Cards, Marriage, Move, Rank, Verb, View, marriages_in

from .forecast import Forecast, forecast
from .race import finish_line, is_last_attempt, is_on_open_barrel, reaches_a_thousand, would_win

# The chance that a king or queen given away completes a marriage which is then declared.
GIFT_MARRIES = 0.1
# How far the likely points must fall short of the bid for a concession: with its penalty, and without.
HOPELESS = 75
DOUBTFUL = 15
# The same for a bomb, which never costs the bid.
BOMB = 10
# How far the likely points must exceed a contract that wins the game, for it to be named on hope.
TO_WIN = 10
# How far they may fall short of it on an open barrel, where a smaller contract gains nothing.
FROM_THE_BARREL = 10
# The declarer's chance to take the last trick, and with it the cards that were laid aside.
LAST_TRICK = 0.6

CONCEDE, REDEAL, FORFEIT = Move(Verb.CONCEDE), Move(Verb.REDEAL), Move(Verb.FORFEIT)


def give(view: View) -> Move:
    """Keep the hand that counts highest. A concession can wait for the contract, but a bomb cannot."""
    receivers = view.standing.after(view.auction.bidder)
    count = 2 if view.lays_aside else len(receivers)
    gifts = max(combinations(_spare_cards(view), count), key=lambda cards: _merit(cards, view))
    kept = view.hand - Cards.collect(gifts)
    shortfall = view.auction.bid - _count(kept, view).likely
    if shortfall > 0:
        if REDEAL in view.legal:
            return REDEAL
        if way_out := _gifts_that_keep_four_nines(view, count):
            return Move.give(*way_out)
    if CONCEDE in view.legal and view.rules.has_bomb and _should_concede(shortfall, view):
        return CONCEDE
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
    return Move(Verb.CONTRACT, _winning_contract(count, view) or _best_contract(count.sure, view))


def _count(hand: Cards, view: View) -> Forecast:
    if not view.lays_aside:
        return forecast(hand, PACK - hand, view)
    aside = view.aside or view.hand - hand
    sure, likely = forecast(hand, PACK - hand - aside, view)
    return Forecast(sure, likely + aside.points * LAST_TRICK)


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
    if view.lays_aside:
        risked = 0
    return count.likely + count.sure - risked * GIFT_MARRIES, -given.points


def _gifts_that_keep_four_nines(view: View, count: int) -> list[Card]:
    nines = PACK.of(Rank.NINE)
    return list(view.hand - nines)[:count] if view.conventions.redeal and nines in view.hand else []


def _cannot_win_from_the_barrel(view: View) -> bool:
    must_win = view.stands_still or is_on_open_barrel(view.auction.bidder, view)
    return must_win and not marriages_in(view.hand, view.conventions)


def _should_concede(shortfall: float, view: View) -> bool:
    """Playing on usually gives the defenders less than a concession does, and it may yet come off."""
    seat, standing, conventions = view.auction.bidder, view.standing, view.conventions
    if _concession_loses_the_game(view):
        return False
    if view.rules.has_bomb:
        return shortfall > BOMB
    if conventions.third_concession and standing.concessions[seat] == view.rules.strikes - 1:
        return False
    costs_only_a_bolt = not conventions.concession_penalty and standing.bolts[seat] < view.rules.strikes - 1
    is_free = conventions.free_concession and not standing.conceded[seat]
    return shortfall > (DOUBTFUL if costs_only_a_bolt or is_free else HOPELESS)


def _concession_loses_the_game(view: View) -> bool:
    seat, standing, rules = view.auction.bidder, view.standing, view.rules
    share = rules.concession_share(view.auction.bid)
    if rules.has_bomb:
        share = rules.bomb_share(standing.players) if standing.conceded[seat] else 0
    scoring = [other for other in standing.after(seat) if not rules.is_locked(standing.scores[other])]
    return any(reaches_a_thousand(other, share, view) for other in scoring)


def _winning_contract(count: Forecast, view: View) -> int | None:
    """The smallest contract that wins the game, if it is likely or there is nothing to lose."""
    seat = view.auction.bidder
    amount = next((each for each in _contracts(view) if would_win(seat, each, view)), None)
    hope = count.likely + (FROM_THE_BARREL if is_on_open_barrel(seat, view) else -TO_WIN)
    if amount and (amount <= max(count.sure, hope) or is_last_attempt(seat, view)):
        return amount
    return None


def _contracts(view: View) -> list[int]:
    return [move.number for move in view.legal if move.verb is Verb.CONTRACT]


def _best_contract(sure: int, view: View) -> int:
    """The sure points, but no more than the race needs, and never onto the dump truck.

    A failure costs the whole contract and a raise gains only its step, so nothing is staked on hope.
    """
    score = view.standing.scores[view.auction.bidder]
    factor = 2 if view.is_golden else 1
    amounts, enough = _contracts(view), finish_line(view.rules)
    if dump_truck := view.rules.dump_truck:
        amounts = [amount for amount in amounts if score + amount * factor != dump_truck] or amounts
    amounts = [amount for amount in amounts if amount <= sure] or amounts[:1]
    return next((amount for amount in amounts if score + amount * factor >= enough), amounts[-1])
