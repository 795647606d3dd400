"""Write down deals between rule-of-thumb players: `python -m tools.training.watching DEALS FILE`."""

import pickle
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from games.engine import Auction, Barrel, Conventions, Game, Move, Phase, Standing, Verb, View

from .styles import bold, easy, hasty, medium, plain

SESSION = 250
STRANGERS = (bold, easy, hasty, hasty, plain, plain, plain)


class Watched(NamedTuple):
    """A deal, by role. Hands are the engine's masks, and `cards` the indexes of each trick's in turn."""

    dealt: list[int]
    is_stranger: list[bool]
    limits: list[int]
    talon: int
    bid: int
    gifts: list[int]
    contract: int
    cards: list[int]


def any_table(luck):
    """The seats and conventions of some deals. Nobody may get out of playing them."""
    rare = {key: luck.random() < 0.08 for key in ("must_overtake", "first_lead_marriage", "ace_marriage")}
    return 2 if luck.random() < 0.15 else 3, Conventions(redeal=False, concession=False, **rare)


def watch(players, conventions, luck):
    standing = Standing.opening(players)
    if luck.random() < 0.1:
        standing = replace(standing, scores=(880, *standing.scores[1:]), barrel=Barrel(0))
    seed = luck.getrandbits(60)
    styles = [medium if luck.random() < 0.65 else luck.choice(STRANGERS) for _ in range(players)]
    deal = first = Game.resume(standing, conventions).shuffle_and_deal(str(seed)).in_play
    while deal.phase is not Phase.OVER:
        view = View.of(deal, deal.turn)
        deal = deal.after(view.legal[0] if len(view.legal) == 1 else styles[deal.turn](view, seed))
    seats, hands = (deal.declarer, *deal.defenders), deal.layout.hands
    calling = replace(View.of(first, 0), phase=Phase.AUCTION, standing=Standing.opening(players))
    return Watched(
        dealt=[hands[seat].mask for seat in seats],
        is_stranger=[styles[seat] is not medium for seat in seats],
        limits=[
            limit_of(styles[seat], replace(calling, seat=seat, hand=hands[seat]), seed) for seat in seats
        ],
        talon=deal.talon.mask,
        bid=deal.auction.bid,
        gifts=[gift.card.index for gift in deal.gifts],
        contract=deal.contract,
        cards=[card.index for trick in deal.tricks for card in trick.cards],
    )


def limit_of(style, view, seed):
    """How far a player would bid if pushed."""
    limit, rival = view.rules.opening_bid, (view.seat + 1) % view.standing.players
    while limit < view.rules.ceiling(view.hand):
        bid = Move(Verb.BID, limit + view.rules.bid_step)
        pushed = replace(view, auction=Auction.opened(rival, limit), legal=(Move(Verb.PASS), bid))
        if style(pushed, seed) != bid:
            break
        limit += view.rules.bid_step
    return limit


if __name__ == "__main__":
    luck = Random(0)
    with Path(sys.argv[2]).open("wb") as file:
        for _ in range(int(sys.argv[1]) // SESSION):
            players, conventions = any_table(luck)
            deals = [tuple(watch(players, conventions, luck)) for _ in range(SESSION)]
            pickle.dump((players, conventions, deals), file)
