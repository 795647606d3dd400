"""The backups in the data folder, and which of the automatic ones are worth their room."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from portal.backups.archives import STAMP
from portal.folder import DataFolder

AUTOMATIC = "automatic"
DATED = re.compile(r"(?P<label>[a-z-]+)-(?P<stamp>\d{8}-\d{6}-\d{6})\.zip")
DAYS, WEEKS, MONTHS = 7, 4, 6
PERIODS: list[tuple[int, Callable[[datetime], object]]] = [
    (DAYS, lambda at: at.date()),
    (WEEKS, lambda at: at.isocalendar()[:2]),
    (MONTHS, lambda at: (at.year, at.month)),
]


class Backup(NamedTuple):
    made_at: datetime
    path: Path
    size: int
    is_automatic: bool


def backups_in(folder: DataFolder) -> list[Backup]:
    """The newest first."""
    return sorted(_read(folder.backups), reverse=True)


def spare(backups: Sequence[Backup]) -> list[Backup]:
    """Automatic ones but the last of each of the latest days, weeks and months that have any."""
    automatic = sorted((each for each in backups if each.is_automatic), reverse=True)
    kept = {each for count, period in PERIODS for each in islice(_last_of_each(automatic, period), count)}
    return [each for each in automatic if each not in kept]


def _last_of_each(newest_first: list[Backup], period: Callable[[datetime], object]) -> Iterator[Backup]:
    return (next(group) for _period, group in groupby(newest_first, lambda each: period(each.made_at)))


def _read(folder: Path) -> Iterator[Backup]:
    for path in folder.glob("*.zip"):
        with suppress(FileNotFoundError):
            facts = path.stat()
            made_at, label = datetime.fromtimestamp(facts.st_mtime, UTC), ""
            # Copying a folder makes all its files new, so the name knows better.
            if named := DATED.fullmatch(path.name):
                with suppress(ValueError):
                    made_at = min(made_at, datetime.strptime(named["stamp"], STAMP).replace(tzinfo=UTC))
                    label = named["label"]
            yield Backup(made_at, path, facts.st_size, label == AUTOMATIC)
