"""The auction: bid one step at a time, up to what the hand should take with the talon."""

from games.engine import PACK, Marriage, Move, Verb, View

from .forecast import forecast

# What the talon adds to a hand, less a margin for bad luck.
TALON_BY_PLAYERS = {2: 0, 3: 20, 4: 20}
# The talon may bring the ace that a marriage lacks, or the other half of a marriage.
ENTRY_IN_TALON = 0.4
PARTNER_IN_TALON = 0.08
# Overbidding the barrel takes away a chance to win the game.
AGAINST_THE_BARREL = 15
# A defender this close to the barrel will probably reach it at no risk.
NEARLY_THERE = 20
# Such a player holds back, as does one whom a failure would put out of the game.
CAUTION = 15


def call(view: View) -> Move:
    bid = Move(Verb.BID, view.next_bid)
    return bid if bid in view.legal and bid.number <= _limit(view) else Move(Verb.PASS)


def _limit(view: View) -> float:
    count = forecast(view.hand, PACK - view.hand, view)
    limit = count.likely + TALON_BY_PLAYERS[view.standing.players] + _boldness(view)
    for marriage in Marriage:
        held = len(marriage.cards & view.hand) if marriage.suit else 0
        if held == 1:
            limit += marriage.points * PARTNER_IN_TALON
        elif held == 2 and not count.sure:
            limit += marriage.points * ENTRY_IN_TALON
    return limit


def _boldness(view: View) -> int:
    assert view.seat is not None
    score = view.standing.scores[view.seat]
    if view.standing.barrel_seat == view.seat:
        return 0
    if view.standing.barrel_seat == view.auction.bidder:
        return AGAINST_THE_BARREL
    if score >= view.rules.barrel - NEARLY_THERE or score - view.rules.penalty <= view.rules.losing_score:
        return -CAUTION
    return 0
