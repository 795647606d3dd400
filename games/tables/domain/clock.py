"""A table's clock, written as the seconds for each move plus the seconds in the bank: 30+120."""

from __future__ import annotations

import re
from datetime import timedelta
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

TURN_SECONDS = range(5, 601)
BANK_SECONDS = range(3601)


class Clock(NamedTuple):
    turn: int
    bank: int

    @classmethod
    def parse(cls, text: str) -> Clock:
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
        return [
            cls.parse(word) for word in re.sub(r"\s*\+\s*", "+", text).replace(",", " ").split() or [text]
        ]

    @property
    def turn_time(self) -> timedelta:
        return timedelta(seconds=self.turn)

    @property
    def bank_time(self) -> timedelta:
        return timedelta(seconds=self.bank)

    @property
    def label(self) -> str:
        minutes, seconds = divmod(self.bank, 60)
        return _("%(turn)d s a move, %(bank)s in the bank") % {
            "turn": self.turn,
            "bank": f"{minutes}:{seconds:02}",
        }

    def __str__(self) -> str:
        return f"{self.turn}+{self.bank}"
