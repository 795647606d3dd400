"""What an attentive player works out about the cards that they cannot see."""

from math import prod

from games.engine import PACK, Card, Cards, Rank, Suit, View

from .race import scores_only_as_declarer

HONOURS = PACK.of(Rank.ACE) | PACK.of(Rank.TEN)
HIGHER = {card: Cards.collect(other for other in PACK if other.beats(card, None)) for card in PACK}


class Memory:
    """The play so far, as the seat on turn remembers it."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view = view
        self.seat = view.seat
        self.others = view.standing.after(view.seat)
        # A defender who can score nothing, and plays only to set the contract.
        self.is_spoiler = view.seat != view.declarer and scores_only_as_declarer(view.seat, view)
        tricks = (*view.tricks, view.trick)
        played = Cards.collect(play.card for trick in tricks for play in trick.plays)
        self.unseen = PACK - view.hand - view.aside - played
        self._may_hold = dict.fromkeys(self.others, self.unseen)
        self._placed = Cards()
        self._note_voids()
        self._note_shown_cards()

    def _note_voids(self) -> None:
        for trick in (*self.view.tricks, self.view.trick):
            for seat, card in trick.plays[1:]:
                if seat != self.seat and card.suit is not trick.led:
                    self._may_hold[seat] -= PACK.of(trick.led)
                    if card.suit is not trick.trump and self.view.rules.must_trump:
                        self._may_hold[seat] -= PACK.of(trick.trump)

    def _note_shown_cards(self) -> None:
        view = self.view
        for receiver, card in view.gifts:
            self._place(Cards() | card, receiver)
        for trick in (*view.tricks, view.trick):
            if trick.marriage:
                self._place(trick.marriage.cards, trick.leader)
        # A card of the talon may have gone to a third player, but hardly an ace or a ten; or been laid aside.
        kept = PACK.of(Rank.ACE) if view.lays_aside else PACK if len(self.others) == 1 else HONOURS
        self._place(view.talon & kept, view.auction.bidder)

    def _place(self, cards: Cards, holder: int) -> None:
        if holder == self.seat:
            return
        cards &= self._may_hold[holder]
        self._placed |= cards
        for seat in self.others:
            if seat != holder:
                self._may_hold[seat] -= cards

    def is_master(self, card: Card) -> bool:
        """Whether no higher card of its suit is still out."""
        return not self.unseen & HIGHER[card]

    def chance_of_any(self, seat: int, cards: Cards) -> float:
        """Roughly, how likely a seat is to hold at least one of these cards."""
        possible = cards & self._may_hold[seat]
        if not possible:
            return 0
        if len(self.others) == 1:
            if possible & self._placed:
                return 1
            open_cards = len(self._may_hold[seat] - self._placed)
            out_of_play = len(self.unseen) - self.view.hand_sizes[seat]
            return 1 - prod(max(0, out_of_play - n) / max(1, open_cards - n) for n in range(len(possible)))
        held_elsewhere = all(possible in self._may_hold[other] for other in self.others)
        return 1 - 0.5 ** len(possible) if held_elsewhere else 1

    def chance_to_beat(self, seat: int, card: Card, led: Suit, trump: Suit | None) -> float:
        """How likely a seat is to be able to beat this card, which is the best of a trick so far."""
        void = 1 - self.chance_of_any(seat, PACK.of(led))
        higher = self.chance_of_any(seat, HIGHER[card])
        if card.suit is not led:
            return void * higher
        if led is trump:
            return higher
        return higher + void * self.chance_of_any(seat, PACK.of(trump))

    def chance_as_lead(self, card: Card) -> float:
        """How likely this card is to take the trick if it is led."""
        return prod(1 - self.chance_to_beat(seat, card, card.suit, self.view.trump) for seat in self.others)

    def is_partner(self, seat: int) -> bool:
        """The two defenders are partners for the length of a deal."""
        return self.view.declarer not in (seat, self.seat)
