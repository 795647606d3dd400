"""Every write to a table: one verb, one transaction. Views, sockets, the API and clocks all call these."""

from .chat import say
from .clocks import act_when_due, come_back, forgive_downtime, skip_summary
from .events import make_this_deal_last, start_event_tables, unseal
from .hints import hint
from .matching import keep_seeking, match_seekers, seek, step_aside, stop_seeking
from .play import make_move
from .restoring import after_restore
from .seating import (
    fill_with_computers,
    leave_table,
    open_table,
    part_blocked,
    play_computers,
    rematch,
    seat_together,
    take_seat,
)
from .voiding import void_as_moderator, void_table

__all__ = [
    "act_when_due",
    "after_restore",
    "come_back",
    "fill_with_computers",
    "forgive_downtime",
    "hint",
    "keep_seeking",
    "leave_table",
    "make_move",
    "make_this_deal_last",
    "match_seekers",
    "open_table",
    "part_blocked",
    "play_computers",
    "rematch",
    "say",
    "seat_together",
    "seek",
    "skip_summary",
    "start_event_tables",
    "step_aside",
    "stop_seeking",
    "take_seat",
    "unseal",
    "void_as_moderator",
    "void_table",
]
