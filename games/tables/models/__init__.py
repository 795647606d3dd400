from .chat import ChatLine
from .presets import Preset, Seeker
from .tables import LIVE, LogEntry, Pulse, Seat, Status, Table

__all__ = ["LIVE", "ChatLine", "LogEntry", "Preset", "Pulse", "Seat", "Seeker", "Status", "Table"]
