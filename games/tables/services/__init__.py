"""Every write to a table: one verb, one transaction. Views, sockets, the API and clocks all call these."""

from .chat import say
from .clocks import act_when_due, come_back, forgive_downtime, skip_summary
from .events import make_this_deal_last, start_event_tables, unseal
from .hints import hint
from .matching import seek, stop_seeking
from .play import make_move
from .seating import (
    fill_with_computers,
    leave_table,
    open_table,
    play_computers,
    rematch,
    seat_together,
    take_seat,
)
from .voiding import void_as_moderator, void_table

__all__ = [
    "act_when_due",
    "come_back",
    "fill_with_computers",
    "forgive_downtime",
    "hint",
    "leave_table",
    "make_move",
    "make_this_deal_last",
    "open_table",
    "play_computers",
    "rematch",
    "say",
    "seat_together",
    "seek",
    "skip_summary",
    "start_event_tables",
    "stop_seeking",
    "take_seat",
    "unseal",
    "void_as_moderator",
    "void_table",
]
