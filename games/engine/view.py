"""What one seat may know. Pages, bots and the API get only this, so they cannot leak a card."""

from __future__ import annotations

from dataclasses import dataclass

from .auction import Auction
from .cards import Card, Cards, Suit
from .conventions import Conventions
from .deal import Deal, Gift, Phase
from .legality import legal_moves
from .marriages import Marriage
from .moves import Move, Verb
from .rules import Rules
from .standing import Standing
from .tricks import Trick


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """A deal as `seat` sees it; a seat of None is a spectator.

    `standing` is the one before this deal. `tricks` is what an attentive player remembers, and is there
    for computer players: people are shown `last_trick` alone.
    """

    seat: int | None
    conventions: Conventions
    standing: Standing
    phase: Phase
    turn: int | None
    legal: tuple[Move, ...]
    hand: Cards
    hand_sizes: tuple[int, ...]
    auction: Auction
    declarer: int | None
    is_dark: bool
    talon: Cards
    talon_is_shown: bool
    gifts: tuple[Gift, ...]
    lays_aside: bool
    aside: Cards
    has_fixed_contract: bool
    contract: int | None
    trick: Trick
    tricks: tuple[Trick, ...]
    # The seats that have led a marriage quietly: until the deal is over, at most the reader's own.
    led_quietly: frozenset[int]
    last_mover: int | None
    last_verb: Verb | None
    redeal_hand: Cards

    @classmethod
    def of(cls, deal: Deal, seat: int | None) -> View:
        turn = None if deal.phase is Phase.OVER else deal.turn
        on_turn = seat is not None and seat == turn
        blind = deal.phase is Phase.DARK and on_turn
        declaring = seat == deal.declarer
        last = deal.history[-1] if deal.history else None
        return cls(
            seat=seat,
            conventions=deal.conventions,
            standing=deal.standing,
            phase=deal.phase,
            turn=turn,
            legal=tuple(legal_moves(deal)) if on_turn else (),
            hand=Cards() if seat is None or blind else deal.hands[seat],
            hand_sizes=tuple(map(len, deal.hands)),
            auction=deal.auction,
            declarer=None if deal.phase in (Phase.DARK, Phase.AUCTION) else deal.declarer,
            is_dark=deal.is_dark,
            talon=deal.talon if declaring or deal.talon_is_shown else Cards(),
            talon_is_shown=deal.talon_is_shown,
            gifts=tuple(gift for gift in deal.gifts if declaring or gift.receiver == seat),
            lays_aside=deal.lays_aside,
            aside=deal.aside if declaring else Cards(),
            has_fixed_contract=deal.has_fixed_contract,
            contract=deal.contract,
            trick=deal.trick,
            tricks=deal.tricks,
            led_quietly=deal.led_quietly if turn is None else deal.led_quietly & {seat},
            last_mover=last.seat if last else None,
            last_verb=_as_seen(last.move.verb) if last else None,
            redeal_hand=deal.hand if deal.ended_by is Verb.REDEAL else Cards(),
        )

    @property
    def rules(self) -> Rules:
        return self.conventions.rules

    @property
    def next_bid(self) -> int:
        return self.rules.next_bid(self.auction.bid)

    @property
    def stands_still(self) -> bool:
        """At the standing bid, nobody but the player on the barrel can score."""
        on_barrel = self.auction.bidder == self.standing.barrel_seat
        return self.rules.stands_still(self.auction.bid, on_barrel=on_barrel)

    @property
    def trump(self) -> Suit | None:
        return self.trick.trump

    @property
    def is_golden(self) -> bool:
        return self.standing.is_golden(self.conventions)

    @property
    def last_trick(self) -> Trick | None:
        return self.tricks[-1] if self.tricks else None

    def tricks_of(self, seat: int) -> int:
        return sum(trick.winner == seat for trick in self.tricks)

    def marriages_of(self, seat: int) -> tuple[Marriage, ...]:
        """The marriages that a seat has declared."""
        tricks = (*self.tricks, self.trick)
        return tuple(trick.marriage for trick in tricks if trick.marriage and trick.leader == seat)

    def would_declare(self, card: Card) -> Marriage | None:
        """The marriage that playing this card now would declare."""
        if self.phase is not Phase.PLAY or self.trick or not self.legal:
            return None
        return self.rules.declared_by(card, self.hand, tricks_done=len(self.tricks))


def _as_seen(verb: Verb) -> Verb:
    """Nobody can tell a quiet lead from a plain one."""
    return Verb.PLAY if verb is Verb.QUIET else verb
