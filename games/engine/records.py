"""Game records in the `thousand/1` format, which docs/records.md describes."""

from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, TypeVar

from .conventions import Conventions
from .errors import Fault, InvalidRecord, ThousandError, quoted
from .game import Game
from .layout import Layout
from .standing import Barrel, Standing

FORMAT = "thousand/1"
MAX_RECORD_BYTES = 5_000_000

T = TypeVar("T")
_START_KEYS = [each.name for each in fields(Standing)]
_KINDS: dict[type, str] = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    bool: "true or false",
}


@dataclass(frozen=True, slots=True)
class Record:
    """A game with its players' names. Reading one replays it, so a record is always a legal game."""

    players: tuple[str, ...]
    game: Game

    @classmethod
    def loads(cls, text: str | bytes) -> Record:
        raw = text.encode(errors="surrogatepass") if isinstance(text, str) else text
        if len(raw) > MAX_RECORD_BYTES:
            raise InvalidRecord("the record is over 5 MB", fault=Fault.SIZE)
        try:
            data = json.loads(raw)  # of bytes, it reads UTF-8, UTF-16 and a byte-order mark
        except json.JSONDecodeError as error:
            if not error.doc.strip():
                raise InvalidRecord("the record is empty") from error
            raise InvalidRecord(
                f"not JSON: {error}", fault=Fault.SYNTAX, line=error.lineno, column=error.colno
            ) from error
        except UnicodeError as error:
            raise InvalidRecord(
                "the text is not in UTF-8: save it with that encoding", fault=Fault.ENCODING
            ) from error
        except (ValueError, RecursionError) as error:
            raise InvalidRecord(
                "the JSON is nested too deeply, or has too long a number", fault=Fault.SIZE
            ) from error
        return cls.from_dict(data)

    @classmethod
    def from_dict(cls, data: object) -> Record:
        try:
            record = _expect(data, dict, "a record")
            if record.get("format") != FORMAT:
                raise InvalidRecord(f'format must be "{FORMAT}", not {quoted(record.get("format"))}')
            players = _expect_all(record.get("players"), str, "players")
            if not 2 <= len(players) <= 4:
                raise InvalidRecord(f"players must have 2, 3 or 4 names, not {len(players)}")
            conventions = Conventions.from_dict(_expect(record.get("conventions", {}), dict, "conventions"))
            game = Game.resume(_read_start(record.get("start", {}), len(players)), conventions)
            deals = _expect(record.get("deals"), list, "deals")
        except ThousandError as error:
            raise InvalidRecord.of(error) from error
        replayed = []
        for number, entry in enumerate(deals, 1):
            # Redeals have no limit, and every move copies the deals: carry only the latest along.
            game = _replay_deal(replace(game, deals=game.deals[-1:]), entry, number)
            replayed.append(game.deals[-1])
        return cls(players, replace(game, deals=tuple(replayed)))

    def as_dict(self) -> dict[str, Any]:
        start = {key: getattr(self.game.start, key) for key in _START_KEYS}
        start["barrel"] = start["barrel"] and asdict(start["barrel"])
        return {
            "format": FORMAT,
            "players": list(self.players),
            "conventions": self.game.conventions.as_dict(),
            "start": {
                key: list(value) if isinstance(value, tuple) else value for key, value in start.items()
            },
            "deals": [
                {
                    "hands": [str(hand) for hand in deal.layout.hands],
                    "talon": deal.layout.talon_text,
                    "moves": [str(turn.move) for turn in deal.history],
                }
                for deal in self.game.deals
            ],
        }

    def dumps(self) -> str:
        return json.dumps(self.as_dict(), ensure_ascii=False)


def _expect(value: object, kind: type[T], name: str) -> T:
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        found = "it is missing or null" if value is None else f"not {quoted(value)}"
        raise InvalidRecord(f"{name} must be {_KINDS[kind]}, {found}")
    return value


def _expect_all(value: object, kind: type[T], name: str) -> tuple[T, ...]:
    return tuple(_expect(item, kind, f"each of {name}") for item in _expect(value, list, name))


def _expect_keys(value: object, known: Collection[str], name: str) -> dict[str, object]:
    entries: dict[str, object] = _expect(value, dict, name)
    for key in entries:
        if key not in known:
            raise InvalidRecord(f"unknown key {quoted(key)} in {name}")
    return entries


def _read_start(data: object, players: int) -> Standing:
    values: dict[str, Any] = {"conceded": ()}
    for key, value in _expect_keys(data, _START_KEYS, "start").items():
        if key == "barrel":
            values[key] = None if value is None else _read_barrel(value)
        elif key in ("deal", "hundred"):
            values[key] = _expect(value, int, f"start.{key}")
        else:
            values[key] = _expect_all(value, bool if key == "conceded" else int, f"start.{key}")
            if len(values[key]) != players:
                one = "true or false" if key == "conceded" else "a number"
                raise InvalidRecord(f"start.{key} must have {one} for each of the {players} players")
    return replace(Standing.opening(players), **values)


def _read_barrel(data: object) -> Barrel:
    barrel = _expect_keys(data, ("seat", "failed"), "start.barrel")
    seat = _expect(barrel.get("seat"), int, "start.barrel.seat")
    return Barrel(seat, _expect(barrel.get("failed", 0), int, "start.barrel.failed"))


def _replay_deal(game: Game, data: object, number: int) -> Game:
    try:
        entry = _expect(data, dict, "a deal")
        hands = _expect_all(entry.get("hands"), str, "hands")
        game = game.deal(Layout.parse(hands, _expect(entry.get("talon"), str, "talon")))
        moves = _expect(entry.get("moves", []), list, "moves")
    except ThousandError as error:
        raise InvalidRecord.of(error, number) from error
    for index, move in enumerate(moves, 1):
        try:
            game = game.apply(_expect(move, str, "a move"))
        except ThousandError as error:
            raise InvalidRecord.of(error, number, index) from error
    return game
