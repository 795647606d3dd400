"""Leading to a trick: the first rule that names a card decides."""

from games.engine import Card, Cards, Marriage, marriages_in, points_of

from .forecast import forecast
from .memory import HIGHER, Memory
from .worth import worth_keeping

# A card is tried when it is at least this likely to take the trick.
WORTH_THE_RISK = 0.6


def lead(memory: Memory) -> Card:
    for rule in (
        _declare_four_aces,
        _declare_with_a_master_king,
        _keep_an_entry_for_a_second_marriage,
        _draw_trumps,
        _cash_a_sure_trick,
        _declare_the_dearest_marriage,
        _try_a_likely_winner,
        _drive_out_a_master,
    ):
        if card := rule(memory):
            return card
    return min(_unmarried(memory), key=lambda card: worth_keeping(card, memory))


def _declare_four_aces(memory: Memory) -> Card | None:
    if Marriage.ACES in _declarable(memory):
        return max(Marriage.ACES.cards, key=memory.chance_as_lead)
    return None


def _declare_with_a_master_king(memory: Memory) -> Card | None:
    """Such a marriage keeps the lead, so it goes before one that would lose it."""
    kings = (max(marriage.cards) for marriage in _declarable(memory))
    return next((king for king in kings if memory.is_master(king) and not _sure_tricks(memory)), None)


def _keep_an_entry_for_a_second_marriage(memory: Memory) -> Card | None:
    """Declare one marriage while a master is left to win the lead back for the other."""
    marriages = _declarable(memory)
    if len(marriages) < 2 or any(memory.is_master(max(marriage.cards)) for marriage in marriages):
        return None
    if _contract_is_safe(memory):
        return None
    sure = _sure_tricks(memory)
    for marriage in marriages:
        # A master in the suit that is about to be trumps is the one entry that cannot be trumped.
        if entries := sure.of(marriage.suit):
            return _from_longest_suit(sure - entries, memory) or min(marriage.cards)
    return min(marriages[0].cards) if len(sure) == 1 else None


def _draw_trumps(memory: Memory) -> Card | None:
    """Take the others' trumps with a master, so that they cannot trump the side suits."""
    trump = memory.view.trump
    return max(_sure_tricks(memory).of(trump), default=None) if memory.unseen.of(trump) else None


def _cash_a_sure_trick(memory: Memory) -> Card | None:
    """Take sure tricks before a marriage makes trumps; the last trumps can wait."""
    sure = _sure_tricks(memory)
    return _from_longest_suit(sure - sure.of(memory.view.trump) or sure, memory)


def _declare_the_dearest_marriage(memory: Memory) -> Card | None:
    """The queen is led, since she will probably be beaten."""
    return next((min(marriage.cards) for marriage in _declarable(memory)), None)


def _try_a_likely_winner(memory: Memory) -> Card | None:
    """An ace that may be trumped gets no safer by waiting."""
    card = max(_unmarried(memory), key=lambda card: (memory.chance_as_lead(card), card.points))
    return card if memory.chance_as_lead(card) >= WORTH_THE_RISK else None


def _drive_out_a_master(memory: Memory) -> Card | None:
    """Where a card has only one above it, lead the next one down to make it good."""
    cards = _unmarried(memory)
    for card in sorted(cards - cards.of(memory.view.trump), key=lambda card: -card.points):
        lower = cards.of(card.suit) - HIGHER[card] - card
        if lower and len(memory.unseen & HIGHER[card]) == 1:
            return max(lower)
    return None


def _contract_is_safe(memory: Memory) -> bool:
    """A declarer whose sure points are enough takes no risk for more."""
    view = memory.view
    if memory.seat != view.declarer or view.contract is None:
        return False
    return (
        points_of(memory.seat, view.tricks) + forecast(view.hand, memory.unseen, view).sure >= view.contract
    )


def _declarable(memory: Memory) -> list[Marriage]:
    """The marriages that a lead would declare now, the dearest first."""
    view = memory.view
    marriages = reversed(marriages_in(view.hand, view.conventions))
    return [marriage for marriage in marriages if view.would_declare(min(marriage.cards))]


def _unmarried(memory: Memory) -> Cards:
    """The cards that break no marriage; failing those, the cards of the cheapest.

    Four aces are kept whole only if another card can take the first trick.
    """
    cards = memory.view.hand
    for marriage in reversed(marriages_in(cards, memory.view.conventions)):
        if marriage is not Marriage.ACES or any(map(memory.is_master, cards - marriage.cards)):
            cards = cards - marriage.cards or cards
    return cards


def _sure_tricks(memory: Memory) -> Cards:
    return Cards.collect(card for card in _unmarried(memory) if memory.chance_as_lead(card) == 1)


def _from_longest_suit(cards: Cards, memory: Memory) -> Card | None:
    return max(cards, key=lambda card: (len(memory.view.hand.of(card.suit)), card.points), default=None)
