"""Which puzzles there are, and which one a person gets next."""

from collections import Counter
from functools import cache
from hashlib import sha256

from django.db import transaction
from django.db.models import Count, F
from django.db.models.functions import Abs

from games.bots.puzzles import Kind, Theme, shelf
from games.puzzles.models import Problem, Solver

# To ask for one of these is to know the answer.
TELLTALES = {
    Theme.MARRIAGE_AND_ACE,
    Theme.TALON_HOPES,
    Theme.NO_ENTRY,
    Theme.NO_MARRIAGE,
    Theme.TOO_HIGH,
    Theme.AMBUSH,
    Theme.WAY_OUT,
}
TAGS: tuple[Kind | Theme, ...] = (*Kind, *(theme for theme in Theme if theme not in TELLTALES))


@cache
def edition() -> str:
    return sha256(shelf.SHELF.read_bytes()).hexdigest()[:16]


def load_shipped() -> None:
    """Store this release's puzzles, unless they are there. Those of an earlier one keep their ratings.

    It is done on first use, since reading them takes a second that no start should wait for.
    """
    if Problem.objects.filter(edition=edition()).exists():
        return
    problems = [Problem.of(puzzle, edition()) for puzzle in shelf.shipped()]
    with transaction.atomic():
        Problem.objects.bulk_create(
            problems,
            update_conflicts=True,
            unique_fields=["key"],
            update_fields=["values", "tags", "edition", "is_retired"],
        )
        Problem.objects.exclude(edition__in=["", edition()]).update(is_retired=True)


def next_for(user_id: int | None, tag: str = "") -> Problem | None:
    """The nearest to their rating that they have not tried. Asking again gives the same one."""
    problems = Problem.objects.offered().new_to(user_id).only("key")
    distance = Abs(F("rating") - Solver.objects.of(user_id).rating)
    return (problems.tagged(tag) if tag else problems).order_by(distance, "key").first()


def left_by_tag(user_id: int | None) -> Counter[str]:
    left: Counter[str] = Counter()
    for tags, count in Problem.objects.offered().new_to(user_id).values_list("tags").annotate(Count("pk")):
        left.update(dict.fromkeys(tags.split(), count))
    return left
