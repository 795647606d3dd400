"""A puzzle, as a value that can be stored."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from typing import Any, NamedTuple

from games.engine import Cards, Conventions, Game, Move, Phase, Record, View


class Kind(StrEnum):
    BID = "bid"
    GIVE = "give"
    LEAD = "lead"

    @classmethod
    def of(cls, view: View) -> Kind | None:
        """The question that the seat faces, if it is one of these. Jump bids make too many answers."""
        if len(view.legal) < 2:
            return None
        if view.phase is Phase.AUCTION:
            return cls.BID if len(view.legal) == 2 else None
        if view.phase is Phase.PLAY:
            return None if view.trick else cls.LEAD
        return cls.GIVE if view.phase is Phase.GIVE else None


class Theme(StrEnum):
    """Each comment says what a `Fact` of that theme states, and what its cards and points are."""

    # Bid: the marriage `cards`, worth `points`, can be declared, as an ace takes the first trick.
    MARRIAGE_AND_ACE = "marriage_and_ace"
    # Bid: the hand is not enough as it is, but the talon may marry one of `cards`, or bring an ace.
    TALON_HOPES = "talon_hopes"
    # Pass: the marriage `cards`, worth `points`, has no ace to win the lead with.
    NO_ENTRY = "no_entry"
    # Pass: without a marriage, the whole pack holds only `points`.
    NO_MARRIAGE = "no_marriage"
    # Pass: the hand is sure of only `points`, too far below the bid.
    TOO_HIGH = "too_high"
    # Pass: the bid could be made, but the hand gains more by defending, where it takes about `points`.
    AMBUSH = "ambush"

    # Give: `cards` are the whole of a suit, which can then be trumped.
    VOID = "void"
    # Give: the ten in `cards` has no ace beside it.
    BARE_TEN = "bare_ten"
    # Give: the marriage `cards`, worth `points`, is broken up.
    BREAK_MARRIAGE = "break_marriage"
    # Give: the marriage `cards`, worth `points`, is kept.
    KEEP_MARRIAGE = "keep_marriage"
    # Give: the long suit `cards` is kept whole, as its small cards take tricks too.
    LONG_SUIT = "long_suit"
    # Give: the ten in `cards` keeps its guard, to throw under the ace.
    GUARD = "guard"
    # Give: the kings or queens in `cards` are kept, as they might complete a defender's marriage.
    DENY_MARRIAGE = "deny_marriage"
    # Give: the hand is not worth playing. The answer concedes, forfeits, or leads to a redeal.
    WAY_OUT = "way_out"
    # Give: `cards` are simply those that the hand misses least.
    SPARE_CARDS = "spare_cards"

    # Lead: declare the marriage `cards`, worth `points`, now.
    DECLARE = "declare"
    # Lead: the masters in `cards` are held back, to win the lead again.
    KEEP_ENTRY = "keep_entry"
    # Lead: take a trick with the master in `cards` before declaring a marriage worth `points`.
    CASH_FIRST = "cash_first"
    # Lead: a trump, while the trumps in `cards` are still out.
    DRAW_TRUMPS = "draw_trumps"
    # Lead: no card that is still out is higher in its suit than the one in `cards`.
    CASH = "cash"
    # Lead: a lower card, to drive out the one in `cards` and make one's own good.
    DRIVE_OUT = "drive_out"
    # Lead: the card in `cards`, of a suit that an opponent lacks, to make them spend a trump.
    FORCE_TRUMP = "force_trump"
    # Lead: the card in `cards` will probably lose the trick, and costs least.
    EXIT = "exit"

    # Any lead of a defender's: the declarer still needs `points`, or 0.
    DEFENCE = "defence"
    # The declarer is on the barrel, and plays for the game.
    BARREL = "barrel"


class Fact(NamedTuple):
    """Something true of the best answer, which the seat could see."""

    theme: Theme
    cards: Cards = Cards()
    points: int = 0


class Option(NamedTuple):
    """A legal move, and what it brings on average.

    `value` is what the deal adds to the seat's lead over the others, in points. The declarer makes `contract`
    in `made` percent of deals, and the seat takes `points`, marriages included. After a bid, those are for
    playing that very bid. After a give, `contract` is the best one to name, or 0 if it is best not to play.
    """

    move: Move
    value: float
    contract: int
    made: int
    points: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Puzzle:
    """`game` has one deal, which waits for the answer and can be played on.

    It holds the hidden cards, so show only `view`, with all its tricks: the answer may depend on them.
    `options` are all the legal moves, the best first. `answers` are those as good as the best, and all the
    others are worse beyond doubt. `temptation` is the wrong one to explain the answer against.
    `facts` come most telling first, and `difficulty` is a first rating, on the players' scale.
    """

    game: Game
    kind: Kind
    answers: tuple[Move, ...]
    temptation: Move
    options: tuple[Option, ...]
    facts: tuple[Fact, ...]
    difficulty: int

    @property
    def seat(self) -> int:
        return self.game.deals[-1].turn

    @property
    def view(self) -> View:
        return self.game.view(self.seat)

    @property
    def record(self) -> Record:
        return Record(tuple(f"Seat {seat + 1}" for seat in range(self.game.start.players)), self.game)

    @property
    def key(self) -> str:
        """Sixteen hex digits that name the position, however often it is judged."""
        return sha256(json.dumps(self._position(), sort_keys=True).encode()).hexdigest()[:16]

    @property
    def themes(self) -> tuple[Theme, ...]:
        return tuple(fact.theme for fact in self.facts)

    @property
    def best(self) -> Option:
        return self.options[0]

    def accepts(self, move: Move) -> bool:
        return move in self.answers

    def option(self, move: Move) -> Option:
        """Raises `KeyError` for an illegal move."""
        return {option.move: option for option in self.options}[move]

    def loss(self, move: Move) -> int:
        """How many points a move is worse than the best."""
        return round(self.best.value - self.option(move).value)

    def as_dict(self) -> dict[str, Any]:
        return {
            "kind": str(self.kind),
            "difficulty": self.difficulty,
            "answers": list(map(str, self.answers)),
            "temptation": str(self.temptation),
            "facts": [[str(theme), str(cards), points] for theme, cards, points in self.facts],
            "record": self._position(),
            "options": [[str(move), *figures] for move, *figures in self.options],
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Puzzle:
        return cls(
            game=Record.from_dict(data["record"]).game,
            kind=Kind(data["kind"]),
            answers=tuple(map(Move.parse, data["answers"])),
            temptation=Move.parse(data["temptation"]),
            options=tuple(Option(Move.parse(move), *figures) for move, *figures in data["options"]),
            facts=tuple(Fact(Theme(theme), Cards.parse(cards), n) for theme, cards, n in data["facts"]),
            difficulty=data["difficulty"],
        )

    def _position(self) -> dict[str, Any]:
        """The record without the default conventions, so that a new convention changes no key."""
        record, defaults = self.record.as_dict(), Conventions().as_dict()
        chosen = {key: value for key, value in record["conventions"].items() if value != defaults[key]}
        return record | {"conventions": chosen}
