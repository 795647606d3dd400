from .chat import ChatLine
from .presets import Preset, Seeker
from .reviews import SeatReview
from .tables import LIVE, LogEntry, Pulse, Seat, Status, Table
from .uploads import Upload

__all__ = [
    "LIVE",
    "ChatLine",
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
