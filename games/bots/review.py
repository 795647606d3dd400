"""The coach: judges a seat's decisions by what it could know at the time. docs/review.md has the method."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from games.engine import Deal, Game, Move, Phase, View

from . import medium
from .hard.choosing import TRIALS, best_move, has_a_choice
from .hard.prospects import Aim, lead, scoring, winning
from .levels import Level, choose_move

MOST_MARKS = 5
# A smaller loss, in points, is no lesson, and may be a quirk of the play-outs.
SMALLEST_MISTAKE = 8
# A suspect's loss must be this many standard errors of its retrials.
BEYOND_DOUBT = 3
# A decision gets all of the hard player's guesses, until a long game has to share out the total.
FULL_EFFORT = 1
TOTAL_EFFORT = 250
MOST_DECISIONS = 1500


class Depth(NamedTuple):
    """How many suspects are looked into, and how many times each is tried afresh."""

    suspects: int
    retrials: int


THOROUGH = Depth(suspects=12, retrials=8)
# For one deal, whose player is waiting.
BRISK = Depth(suspects=2, retrials=5)


@dataclass(frozen=True, slots=True, kw_only=True)
class Mark:
    """A mistake. `deal` indexes `game.deals` and `move` that deal's history, both from 0."""

    deal: int
    move: int
    played: Move
    better: Move
    lost: int

    def as_dict(self) -> dict[str, Any]:
        moves = {"played": str(self.played), "better": str(self.better)}
        return {"deal": self.deal, "move": self.move, **moves, "lost": self.lost}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Mark:
        played, better = Move.parse(data["played"]), Move.parse(data["better"])
        return cls(deal=data["deal"], move=data["move"], played=played, better=better, lost=data["lost"])


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    """`marks` come costliest first. `skill` and `luck` are points, and add up to the seat's `lead`.

    Skill is what the seat's decisions were expected to gain or lose against the medium player's in its place.
    Luck is the rest of its lead over the others' average score: the cards, and how the others played.
    """

    decisions: int
    marks: tuple[Mark, ...]
    skill: int
    luck: int

    @property
    def lead(self) -> int:
        return self.skill + self.luck

    def as_dict(self) -> dict[str, Any]:
        marks = [mark.as_dict() for mark in self.marks]
        return {"decisions": self.decisions, "marks": marks, "skill": self.skill, "luck": self.luck}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Review:
        marks = tuple(map(Mark.from_dict, data["marks"]))
        return cls(decisions=data["decisions"], marks=marks, skill=data["skill"], luck=data["luck"])


class Gap(NamedTuple):
    """How much more one move is worth than another, and the standard error of that."""

    mean: float
    error: float


class Decision(NamedTuple):
    deal: int
    move: int
    view: View
    played: Move


class Opinion(NamedTuple):
    """A first look at a decision. `loss` is too high on average, as the best move won on the same guesses."""

    decision: Decision
    loss: float
    skill: float


class Suspect(NamedTuple):
    decision: Decision
    better: Move


def advice(view: View) -> Move:
    """The coach's one answer to a position: its hint during the game, and its better move afterwards."""
    return choose_move(view, Level.HARD)


def review(
    game: Game,
    seat: int,
    *,
    seed: int = 0,
    stand_ins: Container[tuple[int, int]] = (),
    progress: Callable[[int, int], None] | None = None,
    depth: Depth = THOROUGH,
) -> Review:
    """Review a seat's play in the finished deals. `progress` is told the steps done, and their total.

    `stand_ins` are the moves, each as a `Mark`'s deal and move, that a computer made in a person's place.
    """
    if seat not in range(game.start.players):
        raise ValueError(f"there is no seat {seat}")
    own = [each for each in _decisions(game, seat) if (each.deal, each.move) not in stand_ins]
    decisions = own[-MOST_DECISIONS:]
    effort = min(FULL_EFFORT, TOTAL_EFFORT / max(1, len(decisions)))
    steps = len(decisions) + depth.suspects
    report = progress or (lambda done, total: None)

    opinions = []
    for done, decision in enumerate(decisions, 1):
        opinions.append(_first_look(decision, seed, effort))
        report(done, steps)
    marks = []
    for done, suspect in enumerate(islice(_suspects(opinions), depth.suspects), len(decisions)):
        if mark := _confirm(suspect, seed, depth.retrials):
            marks.append(mark)
        report(done + 1, steps)
    report(steps, steps)

    skill = round(sum(opinion.skill for opinion in opinions))
    return Review(
        decisions=len(decisions),
        marks=tuple(nlargest(MOST_MARKS, marks, key=lambda mark: mark.lost)),
        skill=skill,
        luck=round(float(lead(game.scores, seat) - lead(game.start.scores, seat))) - skill,
    )


def _decisions(game: Game, seat: int) -> Iterator[Decision]:
    for number, finished in enumerate(game.deals):
        if finished.phase is not Phase.OVER:
            return
        deal = Deal.begin(finished.layout, finished.standing, finished.conventions)
        for index, turn in enumerate(finished.history):
            if turn.seat == seat and has_a_choice(view := View.of(deal, seat)):
                yield Decision(number, index, view, turn.move)
            deal = deal.after(turn.move)


def _first_look(decision: Decision, seed: int, effort: float) -> Opinion:
    view = decision.view
    trial = TRIALS[view.phase](view, scoring, Random(f"{seed} {decision.deal} {decision.move}"), effort)
    better, usual = best_move(trial), medium.choose(view)

    def gain(move: Move) -> float:
        return 0 if move == decision.played else trial.gain(move, over=decision.played)

    return Opinion(decision, loss=gain(better), skill=-gain(usual))


def _suspects(opinions: list[Opinion]) -> Iterator[Suspect]:
    """The largest losses first. Whoever did what the coach advises made no mistake."""
    for decision, loss, _skill in sorted(opinions, key=lambda each: -each.loss):
        if loss >= SMALLEST_MISTAKE and (better := advice(decision.view)) != decision.played:
            yield Suspect(decision, better)


def _confirm(suspect: Suspect, seed: int, retrials: int) -> Mark | None:
    """A move that gave up points for a better chance to win the game is no mistake."""
    loss = _retry(suspect, scoring, seed, retrials)
    if loss.mean < max(SMALLEST_MISTAKE, BEYOND_DOUBT * loss.error):
        return None
    chance = _retry(suspect, winning, seed, retrials)
    if chance.mean <= chance.error:
        return None
    deal, move, _, played = suspect.decision
    return Mark(deal=deal, move=move, played=played, better=suspect.better, lost=round(loss.mean))


def _retry(suspect: Suspect, aim: Aim, seed: int, retrials: int) -> Gap:
    """Guesses within a trial repeat one another, so the noise is measured between independent trials."""
    deal, move, view, played = suspect.decision
    luck = Random(f"{seed} {deal} {move} afresh")
    gains = [TRIALS[view.phase](view, aim, luck).gain(suspect.better, over=played) for _ in range(retrials)]
    return Gap(fmean(gains), stdev(gains) / sqrt(retrials))
