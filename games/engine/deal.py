"""One deal, from the first call to the last trick: its state, and how each move changes it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, assert_never

from .auction import Auction
from .cards import Card, Cards
from .conventions import Conventions
from .layout import Layout
from .marriages import marriages_in
from .moves import Move, Verb
from .rules import Rules
from .scoring import DealResult
from .standing import Standing
from .tricks import Play, Trick, points_of


class Phase(StrEnum):
    DARK = "dark"
    AUCTION = "auction"
    TAKE = "take"
    GIVE = "give"
    CONTRACT = "contract"
    PLAY = "play"
    OVER = "over"


class Gift(NamedTuple):
    receiver: int
    card: Card


class Turn(NamedTuple):
    seat: int
    move: Move


@dataclass(frozen=True, slots=True, kw_only=True)
class Deal:
    """The whole truth about a deal. Whoever must not see every card gets a `View` instead."""

    conventions: Conventions
    standing: Standing
    layout: Layout
    hands: tuple[Cards, ...]
    auction: Auction
    phase: Phase = Phase.DARK
    turn: int
    history: tuple[Turn, ...] = ()
    talon: Cards = Cards()
    gifts: tuple[Gift, ...] = ()
    contract: int | None = None
    tricks: tuple[Trick, ...] = ()
    trick: Trick = Trick()

    @classmethod
    def begin(cls, layout: Layout, standing: Standing, conventions: Conventions) -> Deal:
        layout.check(standing)
        barrel = standing.barrel if standing.barrel_seat != standing.resting else None
        if barrel:
            auction = Auction.opened(barrel.seat, conventions.rules.barrel_contract)
        else:
            auction = Auction.opened(standing.hundred, conventions.rules.opening_bid)
        deal = cls(
            conventions=conventions,
            standing=standing,
            layout=layout,
            hands=layout.hands,
            auction=auction,
            turn=auction.bidder,
        )
        if barrel and not conventions.barrel_bidding:
            return deal._close_auction()
        return deal if deal._offers_dark() else deal._ask_next_bidder()

    @property
    def rules(self) -> Rules:
        return self.conventions.rules

    @property
    def declarer(self) -> int:
        """The highest bidder, who is the declarer once the auction is over."""
        return self.auction.bidder

    @property
    def defenders(self) -> tuple[int, ...]:
        return self.standing.after(self.declarer)

    @property
    def hand(self) -> Cards:
        """The hand of the seat on turn."""
        return self.hands[self.turn]

    @property
    def is_dark(self) -> bool:
        """The opener went dark, and nobody has overbid."""
        return self.auction.opening.amount == self.auction.bid == self.rules.dark_bid

    @property
    def declarer_on_barrel(self) -> bool:
        return self.declarer == self.standing.barrel_seat

    @property
    def stands_still(self) -> bool:
        return self.rules.stands_still(self.auction.bid, on_barrel=self.declarer_on_barrel)

    @property
    def talon_is_shown(self) -> bool:
        return not (
            self.is_dark or (self.conventions.hidden_talon and self.auction.bid == self.rules.opening_bid)
        )

    @property
    def ended_by(self) -> Verb | None:
        """`play` for a deal that was played out; otherwise `concede`, `forfeit` or `redeal`."""
        return self.history[-1].move.verb if self.phase is Phase.OVER else None

    @property
    def result(self) -> DealResult | None:
        """What there is to score, once the deal is over and was not redealt."""
        if (ended_by := self.ended_by) is None or ended_by is Verb.REDEAL:
            return None
        return DealResult(
            declarer=self.declarer,
            contract=self.contract or self.auction.bid,
            points=tuple(map(self._points_of, range(self.standing.players))),
            no_trick=frozenset({self.declarer, *self.defenders} - {trick.winner for trick in self.tricks}),
            ended_by=ended_by,
            is_dark=self.is_dark,
        )

    def after(self, move: Move) -> Deal:
        """The deal after a move that is known to be legal. `Game.apply` checks first."""
        deal = replace(self, history=(*self.history, Turn(self.turn, move)))
        match move.verb:
            case Verb.LOOK:
                return deal._ask_next_bidder()
            case Verb.DARK:
                return replace(
                    deal, auction=Auction.opened(deal.turn, self.rules.dark_bid)
                )._ask_next_bidder()
            case Verb.BID | Verb.PASS:
                return deal._call(move.number or None)
            case Verb.TAKE:
                return deal._take(deal.layout.talons[move.number - 1])
            case Verb.GIVE:
                return deal._give(move.cards)
            case Verb.CONTRACT:
                return replace(deal, contract=move.number, phase=Phase.PLAY)
            case Verb.PLAY:
                return deal._play(move.card)
            case Verb.CONCEDE | Verb.REDEAL | Verb.FORFEIT:
                return replace(deal, phase=Phase.OVER)
            case _:
                assert_never(move.verb)

    def _points_of(self, seat: int) -> int:
        if seat != self.standing.resting:
            return points_of(seat, self.tricks)
        return self.talon.points + sum(each.points for each in marriages_in(self.talon, self.conventions))

    def _offers_dark(self) -> bool:
        standing = self.standing
        return (
            self.conventions.dark
            and not standing.is_golden(self.conventions)
            and not standing.barrel
            and standing.scores[standing.hundred] >= 0
        )

    def _call(self, amount: int | None) -> Deal:
        return replace(self, auction=self.auction.add(self.turn, amount))._ask_next_bidder()

    def _ask_next_bidder(self) -> Deal:
        for seat in self.standing.after(self.turn):
            if seat != self.auction.bidder and not self.auction.has_passed(seat):
                deal = replace(self, phase=Phase.AUCTION, turn=seat)
                return deal._call(None) if self.standing.scores[seat] < self.conventions.minus_limit else deal
        return self._close_auction()

    def _close_auction(self) -> Deal:
        deal = replace(self, phase=Phase.TAKE, turn=self.declarer)
        return deal if len(self.layout.talons) > 1 else deal._take(self.layout.talons[0])

    def _take(self, talon: Cards) -> Deal:
        return replace(self, phase=Phase.GIVE, talon=talon, hands=self._holding(self.hand | talon))

    def _give(self, cards: tuple[Card, ...]) -> Deal:
        gifts = tuple(map(Gift, self.defenders, cards))
        hands = list(self._holding(self.hand - Cards.collect(cards)))
        for receiver, card in gifts:
            hands[receiver] |= card
        return replace(self, phase=Phase.CONTRACT, gifts=gifts, hands=tuple(hands))

    def _play(self, card: Card) -> Deal:
        marriage = None
        if not self.trick:
            marriage = self.rules.declared_by(card, self.hand, tricks_done=len(self.tricks))
        trick = self.trick.add(Play(self.turn, card), marriage)
        hands = self._holding(self.hand - card)
        following = self.standing.after(self.turn)[0]
        if following != trick.leader:
            return replace(self, hands=hands, trick=trick, turn=following)
        return replace(
            self,
            hands=hands,
            tricks=(*self.tricks, trick),
            trick=Trick(trick.trump),
            turn=trick.winner,
            phase=Phase.PLAY if any(hands) else Phase.OVER,
        )

    def _holding(self, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[: self.turn], hand, *self.hands[self.turn + 1 :])
