"""Cards and suits in templates, drawn from static/cards/deck.svg."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils import translation
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.engine import Card, Rank, Suit
from games.wording.cards import LETTERS, SUITS, card_name

register = template.Library()

# The deck has these as letter-CODE. Any other is set in type.
DRAWN_LETTERS = frozenset("JQKAWDВДКТ")


@register.simple_tag
def card(which: Card | str) -> SafeString:
    return _face(Card.parse(which) if isinstance(which, str) else which, translation.get_language())


@register.simple_tag
def cards(text: str) -> SafeString:
    return format_html_join("", "{}", ((card(code),) for code in text.split()))


@register.simple_tag
def card_index(which: Card) -> SafeString:
    """A card as its corner shows it, for a button."""
    rank = LETTERS.get(which.rank, "10" if which.rank is Rank.TEN else which.rank)
    markup = '<span aria-hidden="true">{}{}</span><span class="visually-hidden">{}</span>'
    return format_html(markup, rank, suit(which.suit), card_name(which))


@register.simple_tag
def card_back() -> SafeString:
    return format_html(
        '<svg class="card" viewBox="0 0 100 140" aria-hidden="true"><use href="{}#back"/></svg>', _deck()
    )


@register.simple_tag
def suit(which: Suit | str) -> SafeString:
    which = Suit(which)
    return format_html(
        '<svg class="suit suit--{}" role="img" aria-label="{}"><use href="{}#suit-{}"/></svg>',
        which.value,
        SUITS[which],
        _deck(),
        which.value,
    )


@cache
def _face(card: Card, language: str) -> SafeString:
    return format_html(
        '<svg class="card card--{suit}" viewBox="0 0 100 140" role="img" aria-label="{name}">'
        '<use href="{deck}#{card}"/>{index}</svg>',
        suit=card.suit.value,
        name=card_name(card),
        deck=_deck(),
        card=card,
        index=_index(card.rank),
    )


def _index(rank: Rank) -> SafeString:
    if rank not in LETTERS:
        return format_html('<use href="{}#rank-{}"/>', _deck(), rank)
    if (letter := str(LETTERS[rank])) in DRAWN_LETTERS:
        return format_html('<use href="{}#letter-{}"/>', _deck(), f"{ord(letter):x}")
    return format_html(
        '<g fill="currentColor" font-family="serif" font-size="{size}" font-weight="700"'
        ' text-anchor="middle">'
        '<text x="19" y="34">{letter}</text>'
        '<text x="19" y="34" transform="rotate(180 50 70)">{letter}</text></g>',
        size=36 if len(letter) == 1 else 24,
        letter=letter,
    )


@cache
def _deck() -> str:
    return static("cards/deck.svg")
