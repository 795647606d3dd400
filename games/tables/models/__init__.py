from .chat import ChatLine
from .presets import Preset, Seeker
from .reasons import CallOffReason, CasualReason, LeaveReason
from .reviews import SeatReview
from .tables import LIVE, LogEntry, Pulse, Seat, Status, Table
from .uploads import Upload

__all__ = [
    "LIVE",
    "CallOffReason",
    "CasualReason",
    "ChatLine",
    "LeaveReason",
    "LogEntry",
    "Preset",
    "Pulse",
    "Seat",
    "SeatReview",
    "Seeker",
    "Status",
    "Table",
    "Upload",
]
