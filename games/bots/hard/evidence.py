"""What a seat knows for certain about the hidden cards, once the talon has been taken."""

from itertools import combinations

from games.engine import View

from .masks import ACES, MARRIAGE_OF, bit, bits
from .playout import Position, Rules
from .traits import DECLARER

Hands = tuple[int, ...]


class Evidence:
    """Everything here goes by role: `seats[role]` is who plays it."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view = view
        self.seats = (view.auction.bidder, *view.standing.after(view.auction.bidder))
        self.role = self.seats.index(view.seat)
        self.others = [role for role in range(len(self.seats)) if role != self.role]
        self.position = Position.opening(Rules.of(view.conventions, view.standing.players))
        # Each card played, with the position before it.
        self.plays: list[tuple[Position, int]] = []
        self.played = [0] * len(self.seats)
        self._holds = [0] * len(self.seats)
        self._lacks = [0] * len(self.seats)

        for receiver, card in view.gifts:
            self._holds[self.seats.index(receiver)] |= bit(card)
        for trick in (*view.tricks, view.trick):
            for _, card in trick.plays:
                shown = trick.marriage.cards.mask if trick.marriage and not self.position.led else 0
                self._note_play(bit(card), shown)

    def _note_play(self, card: int, marriage: int) -> None:
        position, role = self.position, self.position.role
        self._holds[role] |= marriage
        if position.led:
            self._lacks[role] |= self._cards_that_would_forbid(card)
        elif position.may_declare and not marriage and card & position.rules.marrying & ~ACES:
            self._lacks[role] |= MARRIAGE_OF[card][0]
        self.plays.append((position, card))
        self.played[role] |= card
        self.position = position.after(card, marriage)

    def _cards_that_would_forbid(self, card: int) -> int:
        position = self.position
        led, trump = position.led, position.trump
        cards = 0 if card & led else led if card & trump else led | trump
        if position.rules.must_overtake and not card & position.beaters:
            cards |= position.beaters & (led if card & led else trump)
        return cards

    def possible_hands(self) -> list[int]:
        """Every hand that the first of the other roles may hold. `hands` tells the rest from it."""
        view, first, last = self.view, self.others[0], self.others[-1]
        unseen = self.position.live & ~view.hand.mask
        talon = view.talon.mask if self.role != DECLARER else 0
        if first == last:
            held = unseen & (self._holds[first] | talon)
        else:
            held = unseen & (self._holds[first] | self._lacks[last])
        free = unseen & ~held & ~self._lacks[first] & ~(self._holds[last] if first != last else 0)
        missing = view.hand_sizes[self.seats[first]] - held.bit_count()
        hands = [held + sum(cards) for cards in combinations(bits(free), missing)]
        if first == last or not talon:
            return hands
        # The other defender got one card at most of the talon.
        spare = 1 - (talon & self.played[last]).bit_count()
        return [hand for hand in hands if (talon & unseen & ~hand).bit_count() <= spare]

    def hands(self, first_other: int) -> Hands:
        own = self.view.hand.mask
        rest = [first_other, self.position.live ^ own ^ first_other][: len(self.others)]
        rest.insert(self.role, own)
        return tuple(rest)
