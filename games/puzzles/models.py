"""Stored puzzles, and what people have made of them."""

from __future__ import annotations

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from games.bots.puzzles import Puzzle
from games.tables.models import Table
from ratings.skill import FIRST_RATING, Shown, Skill

# In points of rating. A newcomer's first answers must move them far, and a puzzle's first rating is a guess.
NEWCOMERS_DEVIATION, NEW_PUZZLES_DEVIATION = 250, 150
PROVISIONAL_ANSWERS = 20


class Position(models.Model):
    key = models.CharField(max_length=16)
    # It holds the hidden cards and the answer, and no name.
    values = models.JSONField()

    class Meta:
        abstract = True

    @cached_property
    def puzzle(self) -> Puzzle:
        return Puzzle.from_dict(self.values)


class Rated(models.Model):
    rating = models.FloatField(default=FIRST_RATING)
    deviation = models.FloatField(default=NEWCOMERS_DEVIATION)
    answered = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill.of_rating(self.rating, self.deviation)

    @property
    def shown(self) -> Shown:
        return Shown(round(self.rating), self.answered < PROVISIONAL_ANSWERS)


class ProblemQuerySet(models.QuerySet["Problem"]):
    def offered(self) -> ProblemQuerySet:
        return self.filter(is_retired=False)

    def new_to(self, user_id: int | None) -> ProblemQuerySet:
        return self.filter(~Exists(Answer.objects.filter(user=user_id or 0, problem=OuterRef("pk"))))

    def tagged(self, tag: str) -> ProblemQuerySet:
        return self.filter(tags__contains=f" {tag} ")


class Problem(Position, Rated):
    """A puzzle that anybody may try."""

    key = models.CharField(max_length=16, primary_key=True)
    # Its kind and its themes, each between spaces.
    tags = models.TextField()
    # A digest of the shipped set that it was last in. One that was found on this portal has none.
    edition = models.CharField(max_length=16, blank=True, db_index=True)
    is_retired = models.BooleanField(default=False)

    objects = ProblemQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("puzzles:puzzle", args=[self.key])

    @classmethod
    def of(cls, puzzle: Puzzle, edition: str = "") -> Problem:
        return cls(
            key=puzzle.key,
            values=puzzle.as_dict(),
            tags=f" {' '.join([puzzle.kind, *puzzle.themes])} ",
            edition=edition,
            rating=puzzle.difficulty,
            deviation=NEW_PUZZLES_DEVIATION,
        )


class SolverManager(models.Manager["Solver"]):
    def of(self, user_id: int | None) -> Solver:
        """A newcomer, unsaved, for somebody who has answered nothing."""
        return (self.filter(user=user_id).first() if user_id else None) or Solver()


class Solver(Rated):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")

    objects = SolverManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Solver {self.pk}"


class Answer(models.Model):
    """A person's first try at a puzzle, which is the only one that counts."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_answers", db_index=False
    )
    problem = models.ForeignKey(Problem, models.PROTECT, related_name="+", db_index=False)
    move = models.CharField(max_length=12)
    is_right = models.BooleanField()
    rating_change = models.SmallIntegerField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "problem"], name="one_answer_to_a_puzzle")]

    def __str__(self) -> str:
        return f"User {self.user_id} at {self.problem_id}"


class MistakeQuerySet(models.QuerySet["Mistake"]):
    def of(self, user_id: int | None) -> MistakeQuerySet:
        return self.filter(user=user_id or 0)

    def due(self) -> MistakeQuerySet:
        return self.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")


class Mistake(Position):
    """A puzzle made from a review, for the one who erred and nobody else."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="mistakes", db_index=False
    )
    # In the game, and at the latest try.
    played = models.CharField(max_length=12)
    move = models.CharField(max_length=12, blank=True)
    # It is learnt, and no longer due, after so many right answers in a row.
    answers_needed = models.PositiveSmallIntegerField(default=1)
    due_at = models.DateTimeField(null=True, default=timezone.now)

    objects = MistakeQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="a_mistake_is_kept_once")]

    def __str__(self) -> str:
        return f"User {self.user_id} at {self.key}"

    def get_absolute_url(self) -> str:
        return reverse("puzzles:mistake", args=[self.key])

    @property
    def is_due(self) -> bool:
        return self.due_at is not None and self.due_at <= timezone.now()


class SearchedGame(models.Model):
    """It has been searched for puzzles. None of them points back to it."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.table_id
