"""A table's terms, and whether a preset allows them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.bots import Level
from games.engine import CONVENTIONS, Conventions, InvalidConventions, PayoutMethod
from games.tables.domain.clock import Clock
from games.tables.domain.combinations import TABLE_SIZES, objections
from games.tables.domain.reasons import CasualReason
from games.tables.models import Preset, Table
from games.wording.conventions import TEXTS

ME = "me"
OPEN = "open"
# By the number of seats, unless the host says otherwise. A whole slow game would take most of a year.
SLOW_GAME_DEALS = {2: 6, 3: 3, 4: 4}
# Before a player's name.
RESERVED = "@"


def unreserved(seats: Sequence[str]) -> list[str]:
    return [OPEN if who.startswith(RESERVED) else who for who in seats]


@dataclass(frozen=True, kw_only=True)
class Terms:
    conventions: Conventions = field(default_factory=Conventions)
    clock: Clock = Clock(30, 120)  # noqa: RUF009
    stake: int = 0
    payout: PayoutMethod = PayoutMethod.SHORTFALL
    is_rated: bool = False
    casual_reason: str = ""
    is_public: bool = False
    preset_id: int | None = None
    club_id: str | None = None

    @classmethod
    def of_preset(cls, preset: Preset, *, is_rated: bool = False, is_public: bool = False) -> Terms:
        """The preset as it stands, for no stake."""
        return cls(
            conventions=preset.conventions,
            clock=preset.offered_clocks[0],
            payout=PayoutMethod(preset.payout),
            is_rated=is_rated and preset.may_be_rated,
            is_public=is_public,
            preset_id=preset.pk,
        )

    @classmethod
    def of_table(cls, table: Table) -> Terms:
        return cls(
            conventions=table.conventions,
            clock=table.clock,
            stake=table.stake,
            payout=PayoutMethod(table.payout),
            is_rated=table.is_rated or table.casual_reason == CasualReason.DAILY_LIMIT,
            is_public=table.is_public,
            preset_id=table.preset_id,
            club_id=table.club_id,
        )


def agree(
    *,
    preset: Preset,
    seats: Sequence[str],
    conventions: Mapping[str, object],
    clock: Clock | None = None,
    stake: int = 0,
    is_rated: bool = False,
    is_public: bool = False,
) -> Terms:
    """The terms that a host asks for, with `conventions` laid over the preset's.

    Raises ValidationError, keyed by `seats`, `conventions`, a convention's key, `clock`, `stake` or `rated`.
    """
    seats = unreserved(seats)
    if len(seats) not in TABLE_SIZES or seats.count(ME) != 1 or not set(seats) <= {ME, OPEN, *Level}:
        message = _(
            "A table has 2, 3 or 4 seats: one “me”, and the others “open”, “@NAME” or one of: %(levels)s."
        )
        raise ValidationError({"seats": message % {"levels": ", ".join(Level)}})
    length = {"deal_limit": SLOW_GAME_DEALS[len(seats)]} if clock and clock.is_slow and not stake else {}
    try:
        wanted = Conventions.from_dict({**preset.convention_values, **length, **conventions})
    except InvalidConventions as error:
        raise ValidationError({"conventions": str(error)}) from error
    terms = Terms.of_preset(preset, is_public=is_public)
    terms = replace(terms, conventions=wanted, clock=clock or terms.clock, stake=stake, is_rated=is_rated)
    errors = dict([*_beyond_preset(terms, preset, seats), *objections(wanted, size=len(seats), stake=stake)])
    if errors:
        raise ValidationError(errors)
    return terms


def is_still_offered(terms: Terms, preset: Preset, seats: Sequence[str]) -> bool:
    """Whether an older table's terms could be had today, when its preset may have been edited or retired."""
    if preset.is_retired or terms.payout != preset.payout:
        return False
    as_it_stands = Terms.of_preset(preset, is_rated=terms.is_rated, is_public=terms.is_public)
    return replace(terms, club_id=None) == as_it_stands or not any(_beyond_preset(terms, preset, seats))


def _beyond_preset(terms: Terms, preset: Preset, seats: Sequence[str]) -> Iterator[tuple[str, str]]:
    usual = preset.conventions.as_dict()
    changed = [key for key, value in terms.conventions.as_dict().items() if value != usual[key]]
    if terms.clock.is_slow:  # It goes with any preset, at any length.
        changed = [key for key in changed if key != "deal_limit"]
    has_computers = not set(seats) <= {ME, OPEN}
    for key in changed:
        if key not in preset.adjustable:
            yield key, _("This preset does not let a host change “%(title)s”.") % {"title": TEXTS[key][0]}
    if terms.clock not in preset.offered_clocks and not terms.clock.is_slow:
        yield "clock", _("This preset does not offer that clock.")

    if has_computers:
        if terms.stake:
            yield "stake", _("There are no stakes at a table with computer players.")
    elif terms.stake and not preset.max_stake:
        yield "stake", _("This preset is played without stakes.")
    elif not preset.min_stake <= terms.stake <= preset.max_stake:
        limits = {"low": preset.min_stake, "high": preset.max_stake}
        yield "stake", _("The stake must be from %(low)d to %(high)d.") % limits

    if not terms.is_rated:
        return
    if not preset.may_be_rated:
        yield "rated", _("This preset is only for casual games.")
    elif further := [str(TEXTS[key][0]) for key in changed if not CONVENTIONS[key].classic]:
        message = _("A rated game may change only the nine classic conventions, and not: %(titles)s.")
        yield "rated", message % {"titles": ", ".join(further)}
    elif has_computers and OPEN in seats:
        yield "rated", _("A rated game is among people only, or one person against computer players.")
