"""Playing on from a position, off the record. Nothing is stored: the address holds the moves so far."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from core.errors import Refused
from games.board.scene import Scene
from games.bots import Level, choose_move
from games.engine import Game, IllegalMove, InvalidMove, Move, Phase, Verb
from games.tables import bot_moves
from games.tables.domain.speeds import Pauses
from games.tables.domain.timing import BOT_MOVE_LIMIT
from games.wording.players import Player
from games.wording.refusals import explain

# Asks for the move that is not the player's to choose.
NEXT = "next"


@dataclass(frozen=True)
class Practice:
    """`start` is a game of one deal, and `game` what has become of it. All other seats are computers'."""

    start: Game
    game: Game
    players: tuple[Player, ...]
    seat: int

    @classmethod
    def after(cls, trail: str, *, start: Game, players: tuple[Player, ...], seat: int) -> Practice:
        """Follow a trail of moves for as long as they are legal."""
        game = start
        with suppress(InvalidMove, IllegalMove):
            for move in trail.split(","):
                game = game.apply(move)
        return cls(start, game, players, seat)

    def answer(self, answer: str) -> Practice:
        if self.game.turn is None:
            return self
        if answer == NEXT and (move := self._unchosen_move()):
            return replace(self, game=self.game.apply(move))
        if not self.is_own_turn:
            raise Refused(_("It is not your turn."))
        try:
            return replace(self, game=self.game.apply(answer))
        except (InvalidMove, IllegalMove) as error:
            raise Refused(explain(error)) from error

    @property
    def is_own_turn(self) -> bool:
        return self.game.turn == self.seat

    @property
    def forced_card(self) -> Move | None:
        first, *others = self.game.legal_moves or [None]
        return first if self.is_own_turn and first and first.verb is Verb.PLAY and not others else None

    def pause(self, pauses: Pauses) -> float:
        """Before a move that the player does not make."""
        deal = self.game.deals[-1]
        if deal.phase is Phase.GIVE:
            return pauses.talon
        return pauses.trick if deal.tricks and not deal.trick else pauses.move

    @property
    def trail(self) -> str:
        made = self.game.deals[-1].history[len(self.start.deals[-1].history) :]
        return ",".join(str(turn.move) for turn in made)

    @property
    def query(self) -> str:
        return "?" + urlencode({"trail": self.trail}, safe=",")

    @property
    def change(self) -> int | None:
        """What the player has scored, once the deal is over."""
        return self.game.sheet[-1].change_of(self.seat) if self.game.sheet else None

    @property
    def scene(self) -> Scene:
        return Scene.of_deal(self.game.deals[-1], self.players, self.seat, next(iter(self.game.sheet), None))

    def _unchosen_move(self) -> Move | None:
        if self.is_own_turn or self.game.turn is None:
            return self.forced_card
        view, level = self.game.view(self.game.turn), Level(self.players[self.game.turn].bot)
        if level is Level.HARD:
            # As at a table, the medium player moves for a hard one that is late.
            with suppress(OSError, RuntimeError):
                return bot_moves.pool.submit(choose_move, view, level).result(BOT_MOVE_LIMIT.total_seconds())
            level = Level.MEDIUM
        return choose_move(view, level)
