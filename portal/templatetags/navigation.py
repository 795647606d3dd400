"""The places in the header. A place is its first page, and its pages link to each other by tabs."""

from typing import NamedTuple

from django import template
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

register = template.Library()

# Five short names are all that a phone has room for.
PLACES: list[tuple[StrOrPromise, dict[str, StrOrPromise]]] = [
    (_("Lobby"), {"lobby:lobby": _("Tables"), "leaderboard": _("Leaderboard")}),
    (
        pgettext_lazy("the daily and puzzles, in the header: 8 letters at most", "Daily"),
        {"daily:today": _("The daily"), "puzzles:index": _("Puzzles")},
    ),
    (_("Tournaments"), {"tournaments:calendar": _("Tournaments")}),
    (_("Clubs"), {"clubs:clubs": _("Clubs"), "scorepad:start": _("Scorepad")}),
    (_("Help"), {"help": _("Help"), "rules": _("Rules"), "api_reference": "API"}),
]


class Link(NamedTuple):
    label: StrOrPromise
    address: str
    is_current: bool


@register.simple_tag
def places(path: str) -> list[Link]:
    addresses = [(label, tuple(map(reverse, pages))) for label, pages in PLACES]
    return [Link(label, each[0], path.startswith(each)) for label, each in addresses]


@register.simple_tag
def tabs(path: str) -> list[Link]:
    for _label, pages in PLACES:
        links = [Link(label, reverse(route), reverse(route) == path) for route, label in pages.items()]
        if len(links) > 1 and any(link.is_current for link in links):
            return links
    return []
