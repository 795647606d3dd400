"""The names of cards, suits and marriages."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine import Card, Marriage, Rank, Suit

SUITS = {
    Suit.SPADES: _("spades"),
    Suit.CLUBS: _("clubs"),
    Suit.DIAMONDS: _("diamonds"),
    Suit.HEARTS: _("hearts"),
}
CARDS = {
    "9S": _("nine of spades"),
    "JS": _("jack of spades"),
    "QS": _("queen of spades"),
    "KS": _("king of spades"),
    "TS": _("ten of spades"),
    "AS": _("ace of spades"),
    "9C": _("nine of clubs"),
    "JC": _("jack of clubs"),
    "QC": _("queen of clubs"),
    "KC": _("king of clubs"),
    "TC": _("ten of clubs"),
    "AC": _("ace of clubs"),
    "9D": _("nine of diamonds"),
    "JD": _("jack of diamonds"),
    "QD": _("queen of diamonds"),
    "KD": _("king of diamonds"),
    "TD": _("ten of diamonds"),
    "AD": _("ace of diamonds"),
    "9H": _("nine of hearts"),
    "JH": _("jack of hearts"),
    "QH": _("queen of hearts"),
    "KH": _("king of hearts"),
    "TH": _("ten of hearts"),
    "AH": _("ace of hearts"),
}
MARRIAGES = {
    Suit.SPADES: _("marriage of spades"),
    Suit.CLUBS: _("marriage of clubs"),
    Suit.DIAMONDS: _("marriage of diamonds"),
    Suit.HEARTS: _("marriage of hearts"),
    None: _("marriage of aces"),
}
# Translators: the letter in a card's corner.
LETTERS = {
    Rank.JACK: pgettext_lazy("card letter", "J"),
    Rank.QUEEN: pgettext_lazy("card letter", "Q"),
    Rank.KING: pgettext_lazy("card letter", "K"),
    Rank.ACE: pgettext_lazy("card letter", "A"),
}


def card_name(card: Card) -> str:
    return str(CARDS[card.code])


def marriage_name(marriage: Marriage) -> str:
    return str(MARRIAGES[marriage.suit])
