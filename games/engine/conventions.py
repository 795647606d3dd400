"""A table's conventions. Each is declared here once, with its key, values and default."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, NamedTuple

from .errors import InvalidConventions, quoted
from .marriages import Marriage
from .rules import Rules

LAST_DEAL = 200


class Family(StrEnum):
    """The part of the rule book that a convention is in."""

    CLASSIC = auto()
    FURTHER = auto()
    REGIONAL = auto()


CLASSIC, FURTHER, REGIONAL = Family


def _switch(family: Family, default: bool = False) -> bool:
    return field(default=default, metadata={"values": (False, True), "family": family})


def _number(family: Family, default: int, values: Sequence[int]) -> int:
    return field(default=default, metadata={"values": values, "family": family})


class Convention(NamedTuple):
    """What forms, pages and parsers need to know about one field of `Conventions`."""

    key: str
    default: bool | int
    values: Sequence[bool | int]
    family: Family

    @property
    def classic(self) -> bool:
        return self.family is CLASSIC

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    def check(self, value: object) -> None:
        if type(value) is type(self.default) and value in self.values:
            return
        if self.is_switch:
            allowed = "true or false"
        elif isinstance(self.values, range):
            allowed = f"a whole number from {self.values[0]} to {self.values[-1]}"
        else:
            allowed = "one of " + ", ".join(map(str, self.values))
        raise InvalidConventions(f"{self.key} must be {allowed}, not {quoted(value)}")


@dataclass(frozen=True, kw_only=True)
class Conventions:
    redeal: bool = _switch(CLASSIC, True)
    barrel_bidding: bool = _switch(CLASSIC)
    ace_marriage: bool = _switch(CLASSIC)
    minus_limit: int = _number(CLASSIC, -1000, (0, -100, -200, -300, -1000))
    hidden_talon: bool = _switch(CLASSIC)
    concession: bool = _switch(CLASSIC, True)
    concession_penalty: bool = _switch(CLASSIC, True)
    dump_truck: bool = _switch(CLASSIC)
    golden: bool = _switch(CLASSIC)

    deal_limit: int = _number(FURTHER, 0, range(LAST_DEAL + 1))
    talon_redeal: bool = _switch(FURTHER)
    jump_bids: bool = _switch(FURTHER)
    marriage_cap: bool = _switch(FURTHER)
    first_lead_marriage: bool = _switch(FURTHER)
    must_overtake: bool = _switch(FURTHER)
    rounding: int = _number(FURTHER, 5, (1, 5, 10))
    round_declarer: bool = _switch(FURTHER)
    bolts_in_a_row: bool = _switch(FURTHER)
    flat_concession: bool = _switch(FURTHER)
    third_concession: bool = _switch(FURTHER)
    barrel_every_deal: bool = _switch(FURTHER)
    barrel_forfeit: bool = _switch(FURTHER)
    three_falls: bool = _switch(FURTHER)
    dark: bool = _switch(FURTHER)

    lock: int = _number(REGIONAL, 0, (0, 800, 900, 1000))
    bid_step: int = _number(REGIONAL, 5, (5, 10))
    bolts: bool = _switch(REGIONAL, True)
    must_trump: bool = _switch(REGIONAL, True)
    redeal_below: int = _number(REGIONAL, 14, (0, 10, 14, 18))
    bomb: bool = _switch(REGIONAL)
    free_concession: bool = _switch(REGIONAL)
    discard: bool = _switch(REGIONAL)
    dealer_aces: bool = _switch(REGIONAL)
    barrel_contract: int = _number(REGIONAL, 121, (120, 121))
    standstill: bool = _switch(REGIONAL, True)
    open_barrel: bool = _switch(REGIONAL)
    golden_120: bool = _switch(REGIONAL)
    quiet_lead: bool = _switch(REGIONAL)

    def __post_init__(self) -> None:
        for key, convention in CONVENTIONS.items():
            convention.check(getattr(self, key))

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Conventions:
        """A missing key has its default; an unknown one is an error."""
        for key in values:
            if key not in CONVENTIONS:
                raise InvalidConventions(f"unknown convention {quoted(key)}")
        return cls(**values)

    def as_dict(self) -> dict[str, bool | int]:
        return dict(self._values)

    def differences(self) -> dict[str, bool | int]:
        """The conventions that are not at their default."""
        return dict(self._differences)

    def without_effect(self, players: int | None = None) -> set[str]:
        """The conventions whose values change nothing, given the others and the number of players."""
        forced_contract = {"barrel_bidding", "barrel_every_deal", "barrel_forfeit", "standstill"}
        concession_cost = {"concession_penalty", "flat_concession", "third_concession", "free_concession"}
        idle_if = [
            (self.lock, {*forced_contract, "barrel_contract", "open_barrel", "three_falls"}),
            (self.open_barrel, forced_contract),
            (not self.standstill, {"barrel_forfeit"}),
            (self.bomb, concession_cost),
            (not self.concession, {*concession_cost, "bomb"}),
            (not self.bolts, {"bolts_in_a_row"}),
            (not self.redeal, {"redeal_below"}),
            (not self.golden, {"golden_120"}),
            (players == 2, {"talon_redeal"}),
            (players in (3, 4), {"discard"}),
            (players in (2, 3), {"dealer_aces"}),
        ]
        return {key for holds, keys in idle_if if holds for key in keys}

    @cached_property
    def _values(self) -> dict[str, bool | int]:
        return {key: getattr(self, key) for key in CONVENTIONS}

    @cached_property
    def _differences(self) -> dict[str, bool | int]:
        return {key: value for key, value in self._values.items() if value != CONVENTIONS[key].default}

    @cached_property
    def rules(self) -> Rules:
        return Rules(
            marriages=tuple(marriage for marriage in Marriage if marriage.suit or self.ace_marriage),
            marriage_cap=self.marriage_cap,
            tricks_before_marriage=0 if self.first_lead_marriage else 1,
            rounding=self.rounding,
            flat_concession=60 if self.flat_concession else None,
            dump_truck=555 if self.dump_truck else None,
            last_deal=self.deal_limit or LAST_DEAL,
            bid_step=self.bid_step,
            poor_hand=self.redeal_below,
            must_trump=self.must_trump,
            must_overtake=self.must_overtake,
            lock=self.lock or None,
            barrel_contract=self.barrel_contract,
            has_open_barrel=self.open_barrel and not self.lock,
            standstill=self.standstill and not self.open_barrel,
            has_bomb=self.bomb and self.concession,
            golden_contract=120 if self.golden and self.golden_120 else None,
            dealers_ace=50 if self.dealer_aces else None,
        )


CONVENTIONS: Mapping[str, Convention] = {
    each.name: Convention(each.name, each.default, **each.metadata)
    for each in fields(Conventions)
    if isinstance(each.default, int)
}
