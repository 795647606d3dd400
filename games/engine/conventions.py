"""A table's conventions. Each is declared here once, with its key, values and default."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from .errors import InvalidConventions, quoted
from .marriages import Marriage
from .rules import Rules

LAST_DEAL = 200


def _switch(default: bool = False, *, classic: bool = False) -> bool:
    return field(default=default, metadata={"values": (False, True), "classic": classic})


def _number(default: int, values: Sequence[int], *, classic: bool = False) -> int:
    return field(default=default, metadata={"values": values, "classic": classic})


class Convention(NamedTuple):
    """What forms, pages and parsers need to know about one field of `Conventions`."""

    key: str
    default: bool | int
    values: Sequence[bool | int]
    classic: bool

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
    redeal: bool = _switch(True, classic=True)
    barrel_bidding: bool = _switch(classic=True)
    ace_marriage: bool = _switch(classic=True)
    minus_limit: int = _number(-1000, (0, -100, -200, -300, -1000), classic=True)
    hidden_talon: bool = _switch(classic=True)
    concession: bool = _switch(True, classic=True)
    concession_penalty: bool = _switch(True, classic=True)
    dump_truck: bool = _switch(classic=True)
    golden: bool = _switch(classic=True)

    deal_limit: int = _number(0, range(LAST_DEAL + 1))
    talon_redeal: bool = _switch()
    jump_bids: bool = _switch()
    marriage_cap: bool = _switch()
    first_lead_marriage: bool = _switch()
    must_overtake: bool = _switch()
    rounding: int = _number(5, (1, 5, 10))
    round_declarer: bool = _switch()
    bolts_in_a_row: bool = _switch()
    flat_concession: bool = _switch()
    third_concession: bool = _switch()
    barrel_every_deal: bool = _switch()
    barrel_forfeit: bool = _switch()
    three_falls: bool = _switch()
    dark: bool = _switch()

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
        return {key: getattr(self, key) for key in CONVENTIONS}

    def differences(self) -> dict[str, bool | int]:
        """The conventions that are not at their default."""
        return {key: value for key, value in self.as_dict().items() if value != CONVENTIONS[key].default}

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
        )


CONVENTIONS: Mapping[str, Convention] = {
    each.name: Convention(each.name, each.default, **each.metadata)
    for each in fields(Conventions)
    if isinstance(each.default, int)
}
