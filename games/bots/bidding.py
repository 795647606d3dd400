"""The auction: bid one step at a time, up to what the hand should take with the talon."""

from games.engine import PACK, Marriage, Move, Verb, View

from .forecast import forecast
from .race import finish_line, is_last_attempt, is_on_open_barrel, would_win

# What the talon adds to a hand, less a margin for bad luck.
TALON_BY_PLAYERS = {2: 0, 3: 20, 4: 20}
# The talon may bring the ace that a marriage lacks, or the other half of a marriage.
ENTRY_IN_TALON = 0.4
PARTNER_IN_TALON = 0.08
# Overbidding the barrel, or any contract that would end the game, takes away a chance to win it.
AGAINST_THE_LEADER = 15
# A defender this close to the barrel, or to 1000, will probably reach it at no risk.
NEARLY_THERE = 20
# Such a player holds back, as does one whom a failure would put out of the game.
CAUTION = 15
# A locked player gains nothing by defending, and one on an open barrel's last attempt has nothing to lose.
LOCKED = 20
LAST_ATTEMPT = 40


def call(view: View) -> Move:
    assert view.seat is not None
    bid = Move(Verb.BID, view.next_bid)
    # On an open barrel, a bid is only the way to a contract that wins.
    aim = max(bid.number, view.rules.barrel_contract) if is_on_open_barrel(view.seat, view) else bid.number
    return bid if bid in view.legal and aim <= _limit(view) else Move(Verb.PASS)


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
        return LAST_ATTEMPT if is_last_attempt(view.seat, view) else 0
    if view.standing.barrel_seat == view.auction.bidder or would_win(
        view.auction.bidder, view.next_bid, view
    ):
        return AGAINST_THE_LEADER
    if view.rules.is_locked(score):
        return LOCKED
    if (
        score >= finish_line(view.rules) - NEARLY_THERE
        or score - view.rules.penalty <= view.rules.losing_score
    ):
        return -CAUTION
    return 0
