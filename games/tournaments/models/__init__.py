from .entries import Entry
from .events import (
    LIVE,
    ORGANISE,
    RUNNING,
    Format,
    Prizes,
    Repeat,
    Status,
    Tournament,
    permission_to_organise,
)
from .matches import Match, Result
from .notices import Notice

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
    "permission_to_organise",
]
