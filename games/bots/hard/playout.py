"""A fast copy of the rules of play. tests/bots/hard/test_playout.py holds it to the engine."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Conventions

from .habits import Habits
from .masks import ACES, ALL, BEATERS, MARRIAGE_OF, NO_SUIT, POINTS, SUIT_OF
from .traits import DECLARER, Situation, following, giving, leading

# A player's tally is their points, plus this much for every trick.
TRICK = 1024
Tallies = Sequence[int]


class Rules(NamedTuple):
    players: int
    must_overtake: bool
    first_lead_marriage: bool
    marrying: int

    @classmethod
    def of(cls, conventions: Conventions, seats: int) -> Rules:
        marrying = sum(card for card in MARRIAGE_OF if conventions.ace_marriage or not card & ACES)
        return cls(min(seats, 3), conventions.must_overtake, conventions.first_lead_marriage, marrying)


class Position(NamedTuple):
    """What everybody knows of the play. `live` are the unplayed cards, and `beaters` would take the trick."""

    rules: Rules
    tallies: tuple[int, ...]
    role: int = DECLARER
    live: int = ALL
    trump: int = NO_SUIT
    led: int = NO_SUIT
    leader: int = DECLARER
    winner: int = DECLARER
    beaters: int = 0
    pot: int = 0

    @classmethod
    def opening(cls, rules: Rules) -> Position:
        return cls(rules, (0,) * rules.players)

    @property
    def may_declare(self) -> bool:
        return not self.led and (self.live != ALL or self.rules.first_lead_marriage)

    def choice(self, hand: int) -> tuple[Situation, int, int]:
        """What habit needs to know of the player on turn: the situation, the legal cards, and those out."""
        rules, _, role, live, trump, led, leader, winner, beaters, pot = self
        out = live ^ hand
        if not led:
            return leading(role, hand, out, trump, self.may_declare), hand, out
        cards = hand & led or hand & trump or hand
        if rules.must_overtake:
            cards = cards & beaters or cards
        return following(role, hand, out, trump, led, leader, winner, beaters, pot), cards, out

    def after(self, card: int, hand: int) -> Position:
        """The position once this card is played from this hand."""
        rules, before, role, live, trump, led, leader, winner, beaters, pot = self
        tallies = list(before)
        if self.may_declare and card & rules.marrying:
            marriage, points = MARRIAGE_OF[card]
            if hand & marriage == marriage:
                tallies[role] += points
                trump = trump if card & ACES else SUIT_OF[card]
        if not led or card & beaters:
            winner, beaters = role, BEATERS[trump][card]
        led, pot, role = led or SUIT_OF[card], pot + POINTS[card], (role + 1) % rules.players
        if role != leader:
            return Position(
                rules, tuple(tallies), role, live ^ card, trump, led, leader, winner, beaters, pot
            )
        tallies[winner] += TRICK + pot
        return Position(rules, tuple(tallies), winner, live ^ card, trump, leader=winner)


def play_out(position: Position, held: Sequence[int], habits: Sequence[Habits], card: int = 0) -> Tallies:
    """Finish the deal by habit, beginning with `card` if one is named.

    This is `choice` and `after` in one loop over local names, because nearly all the thinking is spent here.
    """
    rules, before, role, live, trump, led, leader, winner, beaters, pot = position
    players, must_overtake, first_lead_marriage, marrying = rules
    hands, tallies = list(held), list(before)
    while hand := hands[role]:
        if led:
            if not card:
                card = hand & led or hand & trump or hand
                if must_overtake:
                    card = card & beaters or card
                if card & card - 1:
                    out = live ^ hand
                    situation = following(role, hand, out, trump, led, leader, winner, beaters, pot)
                    card = habits[role].pick(situation, card, out)
            if card & beaters:
                winner, beaters = role, BEATERS[trump][card]
        else:
            may_declare = live != ALL or first_lead_marriage
            card = card or hand
            if card & card - 1:
                out = live ^ hand
                card = habits[role].pick(leading(role, hand, out, trump, may_declare), hand, out)
            led = SUIT_OF[card]
            if card & marrying and may_declare:
                marriage, points = MARRIAGE_OF[card]
                if hand & marriage == marriage:
                    tallies[role] += points
                    trump = trump if card & ACES else led
            winner, beaters = role, BEATERS[trump][card]
        hands[role] = hand ^ card
        live ^= card
        pot += POINTS[card]
        card = 0
        role = (role + 1) % players
        if role == leader:
            tallies[winner] += TRICK + pot
            role = leader = winner
            led = pot = 0
    return tallies


def after_giving(held: Sequence[int], habits: Habits) -> list[int]:
    """The hands once the declarer, who holds the talon, has given by habit."""
    hand, *defenders = held
    out = ALL ^ hand
    for index in range(len(defenders)):
        gift = habits.pick(giving(hand), hand, out)
        hand, out = hand ^ gift, out | gift
        defenders[index] |= gift
    return [hand, *defenders]
