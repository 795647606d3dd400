"""What can be said for a puzzle's best answer, from the seat's view alone."""

from collections.abc import Iterator

from games.bots.forecast import forecast
from games.bots.memory import HIGHER, Memory
from games.engine import PACK, Card, Cards, Marriage, Move, Rank, Suit, Verb, View, marriages_in, points_of

from .judging import Verdict
from .puzzle import Fact, Kind, Theme

LONG_SUIT = 4
# A contract that is made in this many percent of deals.
LIKELY = 60


def facts_of(view: View, kind: Kind, verdict: Verdict, temptation: Move) -> tuple[Fact, ...]:
    best = verdict.options[0]
    if kind is Kind.BID:
        facts = [_for_a_bid(view) if best.move.verb is Verb.BID else _for_a_pass(view, verdict)]
    elif kind is Kind.LEAD:
        facts = [*_for_a_lead(best.move, Memory(view)), *_in_defence(view)]
    elif best.contract:
        facts = [*_for_keeping(view, verdict, temptation), *_for_giving(view, Cards.collect(best.move.cards))]
        facts = facts or [Fact(Theme.SPARE_CARDS, Cards.collect(best.move.cards))]
    else:
        facts = [Fact(Theme.WAY_OUT)]
    if view.auction.bidder == view.standing.barrel_seat:
        facts.append(Fact(Theme.BARREL))
    return tuple({fact.theme: fact for fact in facts}.values())


def _of_marriage(theme: Theme, marriage: Marriage) -> Fact:
    return Fact(theme, marriage.cards, marriage.points)


def _half_marriages(hand: Cards) -> Cards:
    halves = [each.cards & hand for each in Marriage if each.suit and each.cards not in hand]
    return Cards.collect(card for half in halves for card in half)


def _for_a_bid(view: View) -> Fact:
    marriages = marriages_in(view.hand, view.conventions)
    if marriages and view.hand.of(Rank.ACE):
        return _of_marriage(Theme.MARRIAGE_AND_ACE, marriages[-1])
    return Fact(Theme.TALON_HOPES, _half_marriages(view.hand))


def _for_a_pass(view: View, verdict: Verdict) -> Fact:
    passing, bidding = verdict.options
    if bidding.made >= LIKELY:
        return Fact(Theme.AMBUSH, points=passing.points)
    marriages = marriages_in(view.hand, view.conventions)
    if not marriages:
        return Fact(Theme.NO_MARRIAGE, points=view.rules.card_points)
    if not (view.hand.of(Rank.ACE) or view.conventions.first_lead_marriage):
        return _of_marriage(Theme.NO_ENTRY, marriages[-1])
    return Fact(Theme.TOO_HIGH, points=forecast(view.hand, PACK - view.hand, view).sure)


def _for_keeping(view: View, verdict: Verdict, temptation: Move) -> Iterator[Fact]:
    """What the tempting give parts with, and no right one does."""
    hand = view.hand
    missed = Cards.collect(temptation.cards) - Cards.collect(
        c for move in verdict.answers for c in move.cards
    )
    kept = hand - Cards.collect(verdict.answers[0].cards)
    for marriage in marriages_in(kept, view.conventions):
        if marriage.cards & missed:
            yield _of_marriage(Theme.KEEP_MARRIAGE, marriage)
    for suit in Suit:
        cards = hand.of(suit)
        if cards & missed and cards in kept:
            if len(cards) >= LONG_SUIT or (cards.of(Rank.ACE) and cards.of(Rank.TEN) and len(cards) > 2):
                yield Fact(Theme.LONG_SUIT, cards)
            elif len(cards) == 2 and max(cards).rank is Rank.TEN and min(cards) in missed:
                yield Fact(Theme.GUARD, cards)
    if (halves := _half_marriages(hand) & missed) and not view.lays_aside:
        yield Fact(Theme.DENY_MARRIAGE, halves)


def _for_giving(view: View, given: Cards) -> Iterator[Fact]:
    for marriage in marriages_in(view.hand, view.conventions):
        if marriage.cards & given:
            yield _of_marriage(Theme.BREAK_MARRIAGE, marriage)
    for card in given:
        suit = view.hand.of(card.suit)
        if card.rank is Rank.TEN and not suit.of(Rank.ACE):
            yield Fact(Theme.BARE_TEN, Cards() | card)
        if suit in given and marriages_in(view.hand - given, view.conventions):
            yield Fact(Theme.VOID, suit)


def _for_a_lead(move: Move, memory: Memory) -> Iterator[Fact]:
    view, card = memory.view, move.card
    led, rest = Cards() | card, view.hand - card
    waiting = marriages_in(rest, view.conventions)
    declared = view.would_declare(card) if move.verb is Verb.PLAY else None
    if declared:
        yield _of_marriage(Theme.DECLARE, declared)
    elif card.suit is view.trump and (trumps := memory.unseen.of(view.trump)):
        yield Fact(Theme.DRAW_TRUMPS, trumps)
    elif _must_be_trumped(card, memory):
        yield Fact(Theme.FORCE_TRUMP, led)
    elif memory.is_master(card):
        yield Fact(Theme.CASH_FIRST, led, waiting[-1].points) if waiting else Fact(Theme.CASH, led)
    elif obstacle := _in_the_way(card, memory):
        yield Fact(Theme.DRIVE_OUT, obstacle)
    else:
        yield Fact(Theme.EXIT, led)
    entries = Cards.collect(filter(memory.is_master, rest))
    if waiting and entries and not memory.is_master(card):
        yield Fact(Theme.KEEP_ENTRY, entries)


def _must_be_trumped(card: Card, memory: Memory) -> bool:
    suit, trumps = PACK.of(card.suit), PACK.of(memory.view.trump)
    return memory.view.rules.must_trump and any(
        memory.chance_of_any(seat, trumps) and not memory.chance_of_any(seat, suit)
        for seat in memory.others
        if not memory.is_partner(seat)
    )


def _in_the_way(card: Card, memory: Memory) -> Cards:
    """The one card still out that beats this one, if it alone keeps another of the suit from being master."""
    higher = memory.unseen & HIGHER[card]
    others = memory.view.hand.of(card.suit) - card
    is_only_obstacle = len(higher) == 1 and any(memory.unseen & HIGHER[each] == higher for each in others)
    return higher if is_only_obstacle else Cards()


def _in_defence(view: View) -> Iterator[Fact]:
    if view.seat != view.declarer and view.contract:
        yield Fact(Theme.DEFENCE, points=max(0, view.contract - points_of(view.auction.bidder, view.tricks)))
