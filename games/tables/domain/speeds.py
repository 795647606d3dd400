"""The pauses made for people's eyes, at each speed. None depends on a hidden card."""

from typing import NamedTuple

from .state import TableState


class Pauses(NamedTuple):
    """In seconds, at a pace of 1."""

    move: float
    dealing: float
    trick: float
    talon: float
    summary: float
    # Among people nobody can skip a summary, or hold it.
    shared_summary: float


CALM = Pauses(move=0.8, dealing=1.6, trick=1.9, talon=3.0, summary=5.5, shared_summary=7.0)
NORMAL = Pauses(move=0.3, dealing=0.6, trick=0.8, talon=1.2, summary=2.6, shared_summary=5.0)
FAST = Pauses(move=0.12, dealing=0.3, trick=0.35, talon=0.5, summary=1.2, shared_summary=3.0)
SPEEDS = {"calm": CALM, "normal": NORMAL, "fast": FAST}


def pauses_at(table: TableState) -> Pauses:
    """A table goes at its slowest player's speed."""
    return max([SPEEDS[seat.speed] for seat in table.people], default=NORMAL)
