"""The names of cards, suits and marriages."""

from functools import cache

from django.utils.translation import get_language, gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.engine import Card, Marriage, Rank, Suit

SUITS = {
    Suit.SPADES: _("spades"),
    Suit.CLUBS: _("clubs"),
    Suit.DIAMONDS: _("diamonds"),
    Suit.HEARTS: _("hearts"),
}
OF_SUIT = {
    Suit.SPADES: _("of spades"),
    Suit.CLUBS: _("of clubs"),
    Suit.DIAMONDS: _("of diamonds"),
    Suit.HEARTS: _("of hearts"),
}
RANKS = {
    Rank.NINE: pgettext_lazy("card", "nine"),
    Rank.JACK: pgettext_lazy("card", "jack"),
    Rank.QUEEN: pgettext_lazy("card", "queen"),
    Rank.KING: pgettext_lazy("card", "king"),
    Rank.TEN: pgettext_lazy("card", "ten"),
    Rank.ACE: pgettext_lazy("card", "ace"),
}


def card_name(card: Card) -> str:
    return _card_name(card, get_language())


@cache
def _card_name(card: Card, language: str) -> str:
    return f"{RANKS[card.rank]} {OF_SUIT[card.suit]}"


def marriage_name(marriage: Marriage) -> str:
    if marriage.suit is None:
        return gettext("marriage of aces")
    return gettext("marriage %(of_suit)s") % {"of_suit": OF_SUIT[marriage.suit]}
