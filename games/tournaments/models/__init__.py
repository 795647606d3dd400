from .entries import Entry
from .matches import Match, PlannedMatch, Result
from .notices import Notice
from .tournaments import (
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

__all__ = [
    "LIVE",
    "ORGANISE",
    "RUNNING",
    "Entry",
    "Format",
    "Match",
    "Notice",
    "PlannedMatch",
    "Prizes",
    "Repeat",
    "Result",
    "Status",
    "Tournament",
    "permission_to_organise",
]
