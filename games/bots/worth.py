"""What a card is worth keeping for later tricks, in points."""

from games.engine import Card, Cards, Rank, marriages_in

from .memory import HIGHER, Memory

# What the others usually add to a trick.
TRICK = 7.0
# The chances that a card will yet take a trick.
MASTER_WINS = 0.75
GUARDED_WINS = 0.5
TRUMP_WINS = 0.6
ANY_CARD_WINS = 0.35
# The chances that a marriage will yet be declared.
DECLARED_WITH_ENTRY = 0.6
DECLARED_WITHOUT = 0.1
# What the cards that lie aside usually add to the last trick.
ASIDE = 18.0


def worth_keeping(card: Card, memory: Memory) -> float:
    return sum(use(card, memory) for use in (_as_a_winner, _as_a_guard, _in_a_marriage, _for_the_last_trick))


def _as_a_winner(card: Card, memory: Memory) -> float:
    is_trump = card.suit is memory.view.trump
    if memory.is_master(card):
        return (card.points + TRICK) * (1 if is_trump else MASTER_WINS)
    if is_trump:
        return (card.points + TRICK) * TRUMP_WINS
    if _is_guarded(card, memory.view.hand, memory):
        return (card.points + TRICK) * GUARDED_WINS
    return card.points * ANY_CARD_WINS


def _is_guarded(card: Card, hand: Cards, memory: Memory) -> bool:
    """Whether there is a lower card to throw under each higher one that is still out."""
    lower = hand.of(card.suit) - HIGHER[card] - card
    return len(lower) >= len(memory.unseen & HIGHER[card])


def _as_a_guard(card: Card, memory: Memory) -> float:
    """A ten falls under the ace once its last small card is gone."""
    suit = memory.view.hand.of(card.suit)
    ten = (suit - card).of(Rank.TEN)
    if len(suit) == 2 and ten and memory.unseen.of(card.suit).of(Rank.ACE):
        return (ten.points + TRICK) * GUARDED_WINS
    return 0


def _in_a_marriage(card: Card, memory: Memory) -> float:
    view = memory.view
    if memory.is_spoiler:
        return 0
    for marriage in marriages_in(view.hand, view.conventions):
        if card in marriage.cards:
            rest = view.hand - marriage.cards
            has_entry = rest.of(view.trump) or any(map(memory.is_master, rest))
            return marriage.points * (DECLARED_WITH_ENTRY if has_entry else DECLARED_WITHOUT) * bool(rest)
    return 0


def _for_the_last_trick(card: Card, memory: Memory) -> float:
    """A last trump, or with two tricks to go a master, may win the cards that lie aside."""
    view = memory.view
    if not view.lays_aside:
        return 0
    is_last_trump = list(view.hand.of(view.trump)) == [card]
    return ASIDE * TRUMP_WINS if is_last_trump or (len(view.hand) == 2 and memory.is_master(card)) else 0
