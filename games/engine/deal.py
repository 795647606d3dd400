"""One deal, from the first call to the last trick: its state, and how each move changes it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, assert_never

from .auction import Auction
from .cards import Card, Cards
from .conventions import Conventions
from .layout import Layout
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
    # The two cards that the declarer laid aside in place of giving.
    aside: Cards = Cards()
    contract: int | None = None
    tricks: tuple[Trick, ...] = ()
    trick: Trick = Trick()
    led_quietly: frozenset[int] = frozenset()

    @classmethod
    def begin(cls, layout: Layout, standing: Standing, conventions: Conventions) -> Deal:
        layout.check(standing)
        auction, is_settled = opening_of(standing, conventions)
        deal = cls(
            conventions=conventions,
            standing=standing,
            layout=layout,
            hands=layout.hands,
            auction=auction,
            turn=auction.bidder,
        )
        if is_settled:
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
        went_dark = bool(self.history) and self.history[0].move.verb is Verb.DARK
        return went_dark and self.auction.bid == self.rules.dark_bid

    @property
    def declarer_on_barrel(self) -> bool:
        return self.declarer == self.standing.barrel_seat

    @property
    def has_fixed_contract(self) -> bool:
        """The declarer can neither raise nor concede: in the dark, on a closed barrel, or at a golden 120."""
        on_closed_barrel = self.declarer_on_barrel and not self.rules.has_open_barrel
        return (
            self.is_dark or on_closed_barrel or _golden_contract(self.standing, self.conventions) is not None
        )

    @property
    def lays_aside(self) -> bool:
        """The declarer gives nothing, and lays two cards aside."""
        return self.conventions.discard and self.standing.players == 2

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
            took_aside=self._took_aside,
            led_quietly=self.led_quietly,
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
                return deal._lay_aside(move.cards) if deal.lays_aside else deal._give(move.cards)
            case Verb.CONTRACT:
                return replace(deal, contract=move.number, phase=Phase.PLAY)
            case Verb.PLAY:
                return deal._play(move.card)
            case Verb.QUIET:
                return replace(deal, led_quietly=deal.led_quietly | {deal.turn})._play(
                    move.card, is_quiet=True
                )
            case Verb.CONCEDE | Verb.REDEAL | Verb.FORFEIT:
                return replace(deal, phase=Phase.OVER)
            case _:
                assert_never(move.verb)

    @property
    def _took_aside(self) -> int | None:
        return self.tricks[-1].winner if self.aside and self.ended_by is Verb.PLAY else None

    def _points_of(self, seat: int) -> int:
        if seat == self.standing.resting:
            return self.rules.dealers_points(self.talon)
        points = points_of(seat, self.tricks)
        if seat == self._took_aside:
            return (
                points
                + self.aside.points
                + sum(each.points for each in self.layout.talons if each != self.talon)
            )
        return points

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

    def _lay_aside(self, cards: tuple[Card, ...]) -> Deal:
        aside = Cards.collect(cards)
        return replace(self, phase=Phase.CONTRACT, aside=aside, hands=self._holding(self.hand - aside))

    def _play(self, card: Card, *, is_quiet: bool = False) -> Deal:
        marriage = None
        if not (self.trick or is_quiet):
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


def opening_of(standing: Standing, conventions: Conventions) -> tuple[Auction, bool]:
    """The forced bid that opens a deal, and whether that is all of its auction."""
    rules, barrel = conventions.rules, standing.barrel
    if barrel and barrel.seat != standing.resting and not rules.has_open_barrel:
        return Auction.opened(barrel.seat, rules.barrel_contract), not conventions.barrel_bidding
    forced = _golden_contract(standing, conventions)
    return Auction.opened(standing.hundred, forced or rules.opening_bid), forced is not None


def _golden_contract(standing: Standing, conventions: Conventions) -> int | None:
    return (
        conventions.rules.golden_contract if standing.is_golden(conventions) and not standing.barrel else None
    )
