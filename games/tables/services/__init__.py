"""Every write to a table: one verb, one transaction. Views, sockets, the API and clocks all call these."""

from .clocks import act_when_due, come_back, forgive_downtime, skip_summary
from .play import make_move
from .seating import ME, OPEN, Terms, fill_with_computers, leave_table, open_table, rematch, take_seat

__all__ = [
    "ME",
    "OPEN",
    "Terms",
    "act_when_due",
    "come_back",
    "fill_with_computers",
    "forgive_downtime",
    "leave_table",
    "make_move",
    "open_table",
    "rematch",
    "skip_summary",
    "take_seat",
]
