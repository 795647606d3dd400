"""How far a learner has come, and the table as they then see it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from core.errors import Refused
from games.board.regions import regions_of
from games.board.scene import Scene
from games.bots import Level
from games.engine import Conventions, Game, Verb
from games.learn import script
from games.learn.steps import Reply, Step, Task
from games.wording.players import Player

FOX, WOLF = Player(bot=Level.EASY, bot_number=1), Player(bot=Level.EASY, bot_number=2)


@dataclass(frozen=True)
class Lesson:
    steps: tuple[Step, ...]
    game: Game
    answers: tuple[str, ...] = ()

    @classmethod
    def under(cls, conventions: Conventions) -> Lesson:
        """It is worded in the active language."""
        return cls(script.steps(conventions), script.opening(conventions))

    def after(self, trail: str) -> Lesson:
        """Follow a trail of answers for as long as it is right."""
        lesson = self
        with suppress(Refused):
            for answer in trail.split(",")[: len(self.steps)]:
                lesson = lesson.answer(answer)
        return lesson

    def answer(self, answer: str) -> Lesson:
        if self.step is None:
            return self
        return Lesson(self.steps, self.step.take(self.game, answer), (*self.answers, answer))

    @property
    def trail(self) -> str:
        return ",".join(self.answers)

    @property
    def step(self) -> Step | None:
        return self.steps[len(self.answers)] if len(self.answers) < len(self.steps) else None

    @property
    def is_task(self) -> bool:
        return isinstance(self.step, Task)

    @property
    def is_reply(self) -> bool:
        return isinstance(self.step, Reply)

    @property
    def text(self) -> StrOrPromise:
        if isinstance(self.step, Reply):
            return ""
        return self.step.text if self.step else script.farewell(self.game.conventions.rules)

    @property
    def percent(self) -> int:
        return 100 * len(self.answers) // len(self.steps)

    def regions(self) -> dict[str, object]:
        players = (Player(_("Newcomer")), FOX, WOLF)
        outcome = self.game.sheet[-1] if self.game.sheet else None
        regions = regions_of(Scene.of_deal(self.game.deals[-1], players, 0, outcome))
        hand, actions = regions["hand"], regions["actions"]
        if self.is_task and hand.is_playing:
            # Every card can be tapped, so that a wrong one can be explained.
            hand = hand._replace(legal=hand.cards)
        moves = (m for m in actions.moves if m.verb is not Verb.CONCEDE and m.number <= script.HIGHEST_OFFER)
        return regions | {
            "narration": regions["narration"]._replace(is_my_turn=False),
            "actions": actions._replace(moves=tuple(moves)),
            "hand": hand if self.is_task else hand._replace(is_giving=False),
        }
