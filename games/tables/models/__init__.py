"""What is stored of tables, and the readers of it. Only `games.tables.services` writes."""

from games.tables.domain.state import LIVE, Status

from .chat import ChatLine
from .deals import ScoredDeal
from .health import Health, WebProcess
from .presets import Preset
from .tables import LogEntry, Seat, Table

__all__ = [
    "LIVE",
    "ChatLine",
    "Health",
    "LogEntry",
    "Preset",
    "ScoredDeal",
    "Seat",
    "Status",
    "Table",
    "WebProcess",
]
