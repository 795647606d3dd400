"""A game to look back at, whether it was played here or uploaded."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from django.urls import reverse

from games.engine import Game, Record
from games.replay.models import Upload
from games.replay.verdicts import Verdict
from games.tables.models import LIVE, Table, history
from games.wording.players import Player

# A process replays a game once for each revision of its table, and not at every step.
GAMES_IN_MEMORY = 64
NOTES = ("leavers", "stand_ins", "shuffle")


@dataclass(frozen=True)
class PastGame:
    source: Table | Upload
    players: tuple[Player, ...]
    game: Game
    # What the record holds beside the game: `shuffle`, `leavers` and `stand_ins`, if it has them.
    notes: dict[str, Any]

    @classmethod
    def of(cls, source: Table | Upload) -> PastGame:
        if isinstance(source, Table):
            players = tuple(seat.player for seat in source.roster)
            return cls(source, players, *_played_here(source, source.revision))
        record, notes = _uploaded(source.pk)
        return cls(source, tuple(map(Player, record.players)), record.game, notes)

    @cached_property
    def verdict(self) -> Verdict:
        return Verdict.of(self.game, self.notes.get("shuffle"))

    @cached_property
    def stand_ins(self) -> frozenset[tuple[int, int]]:
        """The moves that a computer made for a person: the deal and the move, from 0."""
        return frozenset((deal - 1, move - 1) for deal, move in self.notes.get("stand_ins", ()))

    @property
    def table(self) -> Table | None:
        return self.source if isinstance(self.source, Table) else None

    @property
    def goes_on(self) -> bool:
        return self.table is not None and not is_disclosed(self.table)

    @property
    def replay_url(self) -> str:
        return self._url("replay")

    @property
    def review_url(self) -> str:
        return self._url("review")

    @property
    def record_url(self) -> str:
        return self._url("record")

    @property
    def shuffles_url(self) -> str:
        return self._url("shuffles")

    def usual_seat(self, user_id: int | None) -> int:
        """The reader's own, else the first person's."""
        people = [seat for seat in self.table.roster if seat.user_id] if self.table else []
        own = [seat for seat in people if seat.user_id == user_id]
        return next((seat.index for seat in own or people), 0)

    def _url(self, name: str) -> str:
        return reverse(f"replay:{name}", kwargs={"table_id" if self.table else "upload_id": self.source.pk})


def is_disclosed(table: Table) -> bool:
    """Nothing about this table's cards can help any more those whom `access_table` lets see its record."""
    return table.status not in LIVE and (not table.is_sealed or table.state.policy.opens_to_finishers)


def record_of(table: Table) -> dict[str, Any]:
    """The finished deals, and as much of the shuffle as may be known by now."""
    names, game = tuple(seat.player.name for seat in table.roster), history.finished_deals(table)
    return Record(names, game).as_dict() | _notes_on(table, game)


def _notes_on(table: Table, game: Game) -> dict[str, Any]:
    shuffle = table.shuffle
    secret = {"secret": shuffle.secret} if is_disclosed(table) else {}
    return {
        "leavers": table.state.leavers,
        "stand_ins": [[deal + 1, move + 1] for deal, move in sorted(history.stand_ins(table, game))],
        "shuffle": {"commitment": shuffle.commitment, "words": list(shuffle.words), **secret},
    }


@lru_cache(maxsize=GAMES_IN_MEMORY)
def _played_here(table: Table, revision: int) -> tuple[Game, dict[str, Any]]:
    game = history.finished_deals(table)
    return game, _notes_on(table, game)


@lru_cache(maxsize=GAMES_IN_MEMORY)
def _uploaded(upload_id: str) -> tuple[Record, dict[str, Any]]:
    data = json.loads(Upload.objects.get(pk=upload_id).record)
    return Record.from_dict(data), {key: data[key] for key in NOTES if key in data}
