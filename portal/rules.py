"""The rules page, which describes the game of one preset or table."""

from __future__ import annotations

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from core.languages import asked_for
from games.engine.rules import Rules
from games.tables.models import Preset
from games.tables.web.agreed import Agreed
from games.wording.conventions import FAMILIES, keys_of, settings_of

# Switches that only add a rule, by the section that tells it. The page's own text follows the others.
ADDITIONS = {
    "marriages": ["ace_marriage"],
    "auction": ["dark", "golden_120"],
    "talon": ["hidden_talon", "talon_redeal", "free_concession", "third_concession"],
    "play": ["quiet_lead"],
    "scoring": ["round_declarer", "golden", "dump_truck"],
    "bolts": ["bolts_in_a_row"],
    "barrel": ["barrel_every_deal", "barrel_forfeit", "three_falls"],
}


class Example(NamedTuple):
    """What the rules change in the deal that runs through the page."""

    auction: list[list[int | str]]
    bid: int
    left: int
    right: int

    @classmethod
    def under(cls, rules: Rules) -> Example:
        first, second, third, last = range(rules.opening_bid, rules.highest_bid, rules.bid_step)[:4]
        return cls([[first, second, third], ["pass", last, "pass"]], last, *map(rules.rounded, (24, 17)))


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    agreed = Agreed.named_by(request)
    settings = settings_of(agreed.conventions)
    context = {
        "agreed": agreed,
        "presets": Preset.objects.offered_to(asked_for(request)),
        "conventions": agreed.conventions,
        "rules": agreed.conventions.rules,
        "example": Example.under(agreed.conventions.rules),
        "also": {
            section: [each for each in settings if each.key in keys and each.value]
            for section, keys in ADDITIONS.items()
        },
        "families": [
            (title, [each for each in settings if each.key in keys_of(family)])
            for family, title in FAMILIES.items()
        ],
    }
    return render(request, "portal/rules.html", context)
