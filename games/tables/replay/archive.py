"""A game to look back at, whether it was played here or uploaded."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.urls import reverse

from games.engine import Game, Record
from games.tables import history
from games.tables.models import LIVE, Table, Upload
from games.tables.players import Player

# A game that is over never changes, so a process replays it once and not at every step.
GAMES_IN_MEMORY = 64


@dataclass(frozen=True)
class PastGame:
    source: Table | Upload
    players: tuple[Player, ...]
    game: Game

    @classmethod
    def of(cls, source: Table | Upload) -> PastGame:
        if isinstance(source, Table):
            players = tuple(seat.player for seat in source.roster)
            return cls(source, players, _finished_deals(source.pk, source.seq))
        record = _uploaded(source.pk)
        return cls(source, tuple(map(Player, record.players)), record.game)

    @property
    def table(self) -> Table | None:
        return self.source if isinstance(self.source, Table) else None

    @property
    def replay_url(self) -> str:
        return self._url("replay")

    @property
    def review_url(self) -> str:
        return self._url("review")

    @property
    def record_url(self) -> str:
        return self._url("record")

    def usual_seat(self, user_id: int | None) -> int:
        """The reader's own, else the first person's."""
        people = [seat for seat in self.table.roster if seat.user_id] if self.table else []
        own = [seat for seat in people if seat.user_id == user_id]
        return next((seat.index for seat in own or people), 0)

    def _url(self, name: str) -> str:
        return reverse(f"tables:{name}", kwargs={"table_id" if self.table else "upload_id": self.source.pk})


def is_disclosed(table: Table) -> bool:
    """Nothing about this table's cards can help anyone any more."""
    return table.status not in LIVE and not table.is_sealed


def record_of(table: Table) -> dict[str, Any]:
    """The finished deals, and as much of the shuffle as may be known by now."""
    names, shuffle = tuple(seat.player.name for seat in table.roster), table.shuffle
    secret = {"secret": shuffle.secret} if is_disclosed(table) else {}
    return Record(names, history.finished_deals(table)).as_dict() | {
        "leavers": table.leavers,
        "shuffle": {"commitment": shuffle.commitment, "words": list(shuffle.words), **secret},
    }


@lru_cache(maxsize=GAMES_IN_MEMORY)
def _finished_deals(table_id: str, seq: int) -> Game:
    return history.finished_deals(Table.objects.get(pk=table_id, seq=seq))


@lru_cache(maxsize=GAMES_IN_MEMORY)
def _uploaded(upload_id: str) -> Record:
    return Record.loads(Upload.objects.get(pk=upload_id).record)
