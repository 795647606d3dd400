"""Answering a puzzle or a mistake, and keeping what a search has found."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from core.errors import Refused
from games.bots.puzzles import Puzzle
from games.engine import IllegalMove, InvalidMove, Move
from games.puzzles.models import Answer, Mistake, Problem, Rated, Solver
from games.wording.refusals import explain
from ratings.skill import Skill, after_game

MOST_MISTAKES = 200
# A missed mistake comes back soon, and once more after it has been put right.
AFTER_A_MISS, AFTER_A_SUCCESS = timedelta(minutes=10), timedelta(days=3)
ANSWERS_AFTER_A_MISS = 2


def legal_move(puzzle: Puzzle, text: str) -> Move:
    try:
        return puzzle.game.apply(text).deals[-1].history[-1].move
    except (InvalidMove, IllegalMove) as error:
        raise Refused(explain(error)) from error


@transaction.atomic
def answer(*, user: User, key: str, move: Move) -> Answer:
    """The first answer stands: any later one gets it back, and changes nothing."""
    solver, _is_new = Solver.objects.select_for_update().get_or_create(user=user)
    if first := user.puzzle_answers.filter(problem=key).first():
        return first
    problem = Problem.objects.select_for_update(no_key=True).get(pk=key)
    is_right, before = problem.puzzle.accepts(move), solver.shown.value
    solvers, problems = after_game([solver.skill, problem.skill], [1, 2] if is_right else [2, 1])
    _count(solver, solvers, is_right)
    # Anybody can be a new guest, and one who knows the answer.
    if not user.is_guest:
        _count(problem, problems, is_right)
    return user.puzzle_answers.create(
        problem=problem, move=str(move), is_right=is_right, rating_change=solver.shown.value - before
    )


def _count(rated: Rated, skill: Skill, is_right: bool) -> None:
    rated.rating, rated.deviation = skill.exact_rating, skill.deviation
    rated.answered, rated.solved = rated.answered + 1, rated.solved + is_right
    rated.save(update_fields=["rating", "deviation", "answered", "solved"])


@transaction.atomic
def answer_mistake(*, user: User, key: str, move: Move) -> None:
    """Only one that is due takes an answer, so a second tab cannot copy the first one's verdict."""
    if (mistake := user.mistakes.due().select_for_update().filter(key=key).first()) is None:
        return
    is_right = mistake.puzzle.accepts(move)
    mistake.move = str(move)
    mistake.answers_needed = mistake.answers_needed - 1 if is_right else ANSWERS_AFTER_A_MISS
    wait = AFTER_A_SUCCESS if is_right else AFTER_A_MISS
    mistake.due_at = timezone.now() + wait if mistake.answers_needed else None
    mistake.save()


@transaction.atomic
def keep_mistakes(*, user: User, found: Iterable[tuple[Puzzle, Move]]) -> None:
    """Each comes with the move that was played. Beyond the limit, the oldest go."""
    mistakes = [
        Mistake(user=user, key=puzzle.key, values=puzzle.as_dict(), played=str(played))
        for puzzle, played in found
    ]
    Mistake.objects.bulk_create(mistakes, ignore_conflicts=True)
    kept = user.mistakes.order_by("-pk").values("pk")[:MOST_MISTAKES]
    user.mistakes.exclude(pk__in=kept).delete()


@transaction.atomic
def move_puzzles(*, guest: User, account: User) -> None:
    """Where both have a rating, an answer or a mistake, the account's own stays."""
    if not Solver.objects.select_for_update().filter(user=account):
        Solver.objects.filter(user=guest).update(user=account)
    guest.puzzle_answers.exclude(problem__in=account.puzzle_answers.values("problem")).update(user=account)
    guest.mistakes.exclude(key__in=account.mistakes.values("key")).update(user=account)
    forget_puzzles(user=guest)


def forget_puzzles(*, user: User) -> None:
    Solver.objects.filter(user=user).delete()
    user.puzzle_answers.all().delete()
    user.mistakes.all().delete()
