from .entries import Entry, Match, Notice, Result
from .events import LIVE, ORGANISE, RUNNING, Format, Prizes, Repeat, Status, Tournament

__all__ = [
    "LIVE",
    "ORGANISE",
    "RUNNING",
    "Entry",
    "Format",
    "Match",
    "Notice",
    "Prizes",
    "Repeat",
    "Result",
    "Status",
    "Tournament",
]
