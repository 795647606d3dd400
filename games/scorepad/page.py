"""A scorepad as its page shows it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.board.scoresheet import Row, row_of
from games.engine import Auction, Marriage
from games.engine.deal import opening_of
from games.scorepad import checks
from games.scorepad.forms import field_of, values_of
from games.scorepad.models import Scorepad
from games.wording.conventions import in_short
from games.wording.players import Player


class Standing(NamedTuple):
    name: str
    score: int
    place: int
    bolts: int
    barrel_attempt: int
    is_locked: bool
    deals: bool


class Line(NamedTuple):
    row: Row
    doubt: str
    # For the form, as JSON.
    values: str


@dataclass(frozen=True)
class PadPage:
    pad: Scorepad
    may_write: bool

    @cached_property
    def standings(self) -> list[Standing]:
        sheet = self.pad.sheet
        now, rules, is_on = sheet.standing, sheet.conventions.rules, not self.pad.finished_at
        return [
            Standing(
                name=name,
                score=now.scores[seat],
                place=place,
                bolts=now.bolts[seat],
                barrel_attempt=now.barrel.failed + 1 if now.barrel and now.barrel.seat == seat else 0,
                is_locked=is_on and rules.is_locked(now.scores[seat]),
                deals=is_on and seat == now.dealer,
            )
            for seat, (name, place) in enumerate(zip(sheet.names, sheet.places, strict=True))
        ]

    @cached_property
    def versions(self) -> list[int]:
        return list(self.pad.deals.values_list("version", flat=True))

    @cached_property
    def lines(self) -> list[Line]:
        """The latest first."""
        sheet = self.pad.sheet
        players = list(map(Player, sheet.names))
        return [
            Line(
                row_of(deal.outcome, players),
                sheet.doubt_about(deal),
                json.dumps(values_of(deal, sheet.conventions) | {"replaces": version})
                if self.may_write
                else "",
            )
            for deal, version in zip(sheet.deals, self.versions, strict=False)
        ][::-1]

    @property
    def opening(self) -> Auction:
        return opening_of(self.pad.sheet.standing, self.pad.conventions)[0]

    @property
    def is_golden(self) -> bool:
        return self.pad.sheet.standing.is_golden(self.pad.conventions)

    @property
    def opener(self) -> str:
        return self.pad.names[self.opening.bidder]

    @property
    def next_values(self) -> str:
        """What the form starts from: with a forced contract, its declarer too."""
        standing, auction = self.pad.sheet.standing, self.opening
        is_forced = auction.bid != self.pad.conventions.rules.opening_bid
        forced = {"declarer": auction.bidder} if is_forced else {}
        return json.dumps({"deal": standing.deal, "contract": auction.bid, **forced})

    @property
    def contracts(self) -> list[int]:
        rules = self.pad.conventions.rules
        forced = [rules.barrel_contract] if rules.has_barrel and not rules.has_open_barrel else []
        return sorted({*checks.contracts(rules.opening_bid, rules), *forced})

    @property
    def marriages(self) -> list[tuple[str, Marriage]]:
        return [(field_of(marriage), marriage) for marriage in self.pad.conventions.rules.marriages]

    @property
    def all_cards_are_taken(self) -> bool:
        return checks.out_of_play(self.pad.sheet.standing, self.pad.conventions) == {0}

    @property
    def may_forfeit(self) -> bool:
        conventions = self.pad.conventions
        return conventions.barrel_forfeit and "barrel_forfeit" not in conventions.without_effect()

    @property
    def summary(self) -> str:
        return in_short(self.pad.conventions)
