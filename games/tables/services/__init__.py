"""Every write to a table: one verb, one transaction. Views, sockets, the API and clocks all call these."""

from .chat import say
from .downtime import after_restore, give_time, note_beat, note_health
from .hints import hint
from .invitations import decline, invite, invitee_named
from .play import (
    act_when_due,
    ask_to_pause,
    ask_to_resume,
    come_back,
    finish_deal,
    hide_page,
    make_move,
    premove,
    skip_pause,
    void_table,
)
from .seating import (
    fill_with_computers,
    leave_table,
    open_table,
    play_computers,
    rematch,
    say_ready,
    seat_together,
    start_daily_table,
    stop_waiting_for,
    take_seat,
)
from .tournaments import make_this_deal_last, start_tournament_tables, unseal

__all__ = [
    "act_when_due",
    "after_restore",
    "ask_to_pause",
    "ask_to_resume",
    "come_back",
    "decline",
    "fill_with_computers",
    "finish_deal",
    "give_time",
    "hide_page",
    "hint",
    "invite",
    "invitee_named",
    "leave_table",
    "make_move",
    "make_this_deal_last",
    "note_beat",
    "note_health",
    "open_table",
    "play_computers",
    "premove",
    "rematch",
    "say",
    "say_ready",
    "seat_together",
    "skip_pause",
    "start_daily_table",
    "start_tournament_tables",
    "stop_waiting_for",
    "take_seat",
    "unseal",
    "void_table",
]
