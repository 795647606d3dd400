"""A table's clock, written as the seconds for each move plus the seconds in the bank: 30+120.

A slow game's has hours or days for each move, and no bank: 8h, 1d or 3d.
"""

from __future__ import annotations

import re
from datetime import timedelta
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

TURN_SECONDS = range(5, 601)
BANK_SECONDS = range(3601)
LONGEST_LIVE_WAIT = timedelta(seconds=TURN_SECONDS.stop + BANK_SECONDS.stop)
HOUR, DAY = 60 * 60, 24 * 60 * 60


class Clock(NamedTuple):
    turn: int
    bank: int

    @classmethod
    def parse(cls, text: str) -> Clock:
        return SLOW_CLOCKS.get(text) or cls._parse_live(text)

    @classmethod
    def _parse_live(cls, text: str) -> Clock:
        found = re.fullmatch(r"([0-9]{1,4})\+([0-9]{1,4})", text)
        if not found or int(found[1]) not in TURN_SECONDS or int(found[2]) not in BANK_SECONDS:
            raise ValidationError(
                _(
                    "“%(text)s” is not a clock. Write it like 30+120: "
                    "5 to 600 seconds a move, up to 3600 in the bank."
                ),
                params={"text": text[:20]},
            )
        return cls(int(found[1]), int(found[2]))

    @classmethod
    def parse_all(cls, text: str) -> list[Clock]:
        """A preset's list. It names only live clocks, since the slow ones go with any preset."""
        words = re.sub(r"\s*\+\s*", "+", text).replace(",", " ").split() or [text]
        return list(map(cls._parse_live, words))

    @property
    def is_slow(self) -> bool:
        return self.turn >= TURN_SECONDS.stop

    @property
    def turn_time(self) -> timedelta:
        return timedelta(seconds=self.turn)

    @property
    def bank_time(self) -> timedelta:
        return timedelta(seconds=self.bank)

    @property
    def label(self) -> str:
        if days := self.turn // DAY:
            return ngettext("%d day a move", "%d days a move", days) % days
        if hours := self.turn // HOUR:
            return ngettext("%d hour a move", "%d hours a move", hours) % hours
        minutes, seconds = divmod(self.bank, 60)
        return _("%(turn)d s a move, %(bank)s in the bank") % {
            "turn": self.turn,
            "bank": f"{minutes}:{seconds:02}",
        }

    def __str__(self) -> str:
        if self.is_slow:
            return f"{self.turn // HOUR}h" if self.turn < DAY else f"{self.turn // DAY}d"
        return f"{self.turn}+{self.bank}"


SLOW_CLOCKS = {str(clock): clock for clock in (Clock(8 * HOUR, 0), Clock(DAY, 0), Clock(3 * DAY, 0))}
