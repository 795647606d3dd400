"""“The rest are mine”: an order of leads that takes every trick, wherever the unseen cards lie.

It is proved from the seat's view alone, so that offering it gives nothing away. The leader keeps the lead,
so each opponent is a separate danger, and one set holds the hands that any of them may have.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from games.engine import (
    PACK,
    Card,
    Cards,
    Marriage,
    Move,
    Phase,
    Play,
    Suit,
    Trick,
    View,
    marriages_in,
    playable,
)

Hands = frozenset[Cards]


class Line(NamedTuple):
    leads: tuple[Move, ...] = ()
    marriage_points: int = 0


def winning_line(view: View) -> Line | None:
    """Of the lines that cannot lose a trick, one that declares the most. None if there is no such line."""
    if view.phase is not Phase.PLAY or view.trick or not view.legal:
        return None
    if view.conventions.redeal and not view.tricks:
        return None  # A defender may yet ask for a redeal.
    played = Cards.collect(play.card for trick in view.tricks for play in trick.plays)
    unseen = PACK - view.hand - view.aside - played
    # Most positions end here. With two opponents, one of them holds each unseen card.
    if view.standing.players > 2 and _stops_a_suit(unseen, view.hand, rounds=1):
        return None
    hands = frozenset(_strongest_hands(view, unseen))
    if any(_stops_a_suit(hand, view.hand) for hand in hands):
        return None
    return _search(view, hands)


def _stops_a_suit(theirs: Cards, mine: Cards, *, rounds: int = len(PACK)) -> bool:
    """Whether they can hold a high card back until it wins. No order of leads helps against that."""
    for suit in Suit:
        if (held := theirs.of(suit)) and (led := mine.of(suit)):
            depth = min(len(held), len(led), rounds)
            if max(held) > list(led)[-depth]:
                return True
    return False


def _search(view: View, hands: Hands) -> Line | None:
    tricks_in_all = len(view.tricks) + len(view.hand)

    def choices(mine: Cards, married: Cards) -> Iterator[tuple[Move, Marriage | None]]:
        for card in _leads(mine, married):
            marriage = view.rules.declared_by(card, mine, tricks_done=tricks_in_all - len(mine))
            yield Move.play(card), marriage
            if marriage and view.conventions.quiet_lead:
                yield Move.quiet(card), None

    @cache
    def best(mine: Cards, trump: Suit | None, hands: Hands) -> Line | None:
        marriages = marriages_in(mine, view.conventions)
        found = None if mine else Line()
        for lead, marriage in choices(mine, Cards.collect(card for each in marriages for card in each.cards)):
            trick = Trick(trump).add(Play(0, lead.card), marriage)
            left = _after_following(hands, trick, must_trump=view.rules.must_trump)
            if left is None or (rest := best(mine - lead.card, trick.trump, left)) is None:
                continue
            points = rest.marriage_points + (marriage.points if marriage else 0)
            if found is None or points > found.marriage_points:
                found = Line((lead, *rest.leads), points)
            if points == sum(each.points for each in marriages):
                break
        return found

    return best(view.hand, view.trump, hands)


def _leads(mine: Cards, married: Cards) -> list[Card]:
    """A lower card of a suit is never a better lead, unless a marriage depends on it."""
    return [*reversed(list(married)), *(max(cards) for suit in Suit if (cards := (mine - married).of(suit)))]


def _after_following(hands: Hands, trick: Trick, *, must_trump: bool) -> Hands | None:
    """What may be left of the hands, or None if one can take the trick. Each keeps its higher cards."""
    left = set()
    for hand in hands:
        allowed = playable(hand, trick, must_trump=must_trump)
        if any(card.beats(trick.best.card, trick.trump) for card in allowed):
            return None
        left |= {hand - min(cards) for suit in Suit if (cards := allowed.of(suit))}
    return frozenset(left)


def _strongest_hands(view: View, unseen: Cards) -> Iterator[Cards]:
    """For each opponent and each shape that their hand may have, the highest cards that it may hold."""
    size = len(view.hand)
    for places in _places(view, unseen):
        for held, possible in places:
            suits = [list((possible - held).of(suit))[::-1] for suit in Suit]
            for lengths in product(*(range(len(cards) + 1) for cards in suits)):
                if len(held) + sum(lengths) == size:
                    tops = zip(suits, lengths, strict=True)
                    yield held | Cards.collect(card for cards, length in tops for card in cards[:length])


class Place(NamedTuple):
    """What an opponent surely holds, and all that they may."""

    held: Cards
    possible: Cards


def _places(view: View, unseen: Cards) -> Iterator[list[Place]]:
    """The opponents' places, once for each way in which the give may have gone."""
    assert view.seat is not None
    opponents = view.standing.after(view.seat)
    shown = {seat: _shown(view, seat) & unseen for seat in opponents}
    possible = {seat: unseen - _denied(view, seat, unseen) for seat in opponents}
    for kept in _talon_kept(view):
        held = {seat: shown[seat] | (kept & unseen if seat == view.declarer else Cards()) for seat in shown}
        if len(opponents) == 1:
            yield [Place(held[seat], possible[seat]) for seat in opponents]
            continue
        left, right = opponents
        to_left, to_right = possible[left] - held[right], possible[right] - held[left]
        if to_left | to_right == unseen:
            yield [Place(unseen - to_right, to_left), Place(unseen - to_left, to_right)]


def _talon_kept(view: View) -> list[Cards]:
    """The parts of a shown talon that the declarer may have kept: all but the other defender's gift."""
    if view.lays_aside:
        return [Cards()]
    talon = view.talon - Cards.collect(gift.card for gift in view.gifts)
    if view.seat == view.declarer or view.standing.players == 2 or not talon:
        return [talon]
    plays = [play for trick in view.tricks for play in trick.plays]
    given = [card for seat, card in plays if card in talon and seat != view.declarer]
    return [talon - card for card in given or talon]


def _shown(view: View, seat: int) -> Cards:
    married = [card for marriage in view.marriages_of(seat) for card in marriage.cards]
    return Cards.collect([*married, *(card for receiver, card in view.gifts if receiver == seat)])


def _denied(view: View, seat: int, unseen: Cards) -> Cards:
    """The cards with which this seat could not have played as it did."""
    denied = Cards()
    for number, trick in enumerate(view.tricks):
        turn = [play.seat for play in trick.plays].index(seat)
        played, before = trick.plays[turn].card, Trick(trick.trump, trick.plays[:turn])
        for card in unseen - denied:
            pair = Cards.collect([played, card])
            if before:
                fits = played in view.rules.playable(pair, before)
            else:
                declared = view.rules.declared_by(played, pair, tricks_done=number)
                fits = view.conventions.quiet_lead or declared in (None, trick.marriage)
            if not fits:
                denied |= card
    return denied
