"""Every write to a tournament: one verb, one transaction. Views, the API and jobs all call these."""

from .entering import add_computers, check_in, join, remove, withdraw
from .organising import add_time, announce, cancel, correct, end_break, pause, resume
from .planning import create, edit
from .running import advance, start

__all__ = [
    "add_computers",
    "add_time",
    "advance",
    "announce",
    "cancel",
    "check_in",
    "correct",
    "create",
    "edit",
    "end_break",
    "join",
    "pause",
    "remove",
    "resume",
    "start",
    "withdraw",
]
