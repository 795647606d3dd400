"""What a table is for, and all that follows from it."""

from typing import NamedTuple

from django.db import models


class Policy(NamedTuple):
    # For a person who plays only against computers.
    allows_hints: bool
    allows_rematch: bool
    allows_pauses: bool
    # Leaving is a forfeit: the game goes on with nobody left, and without whoever never came.
    plays_to_the_end: bool
    # Otherwise a game that begins with one person has no clock.
    always_has_clock: bool
    # Its result is part of something larger, so it must not go on with cards that may be known.
    always_counts: bool
    # Only a whole game has a result, so leaving calls it off.
    is_all_or_nothing: bool
    # The same moves get the same answers, whether they come from a page or from a program.
    has_steady_bots: bool
    # Its seal is never lifted, and does not hold for whoever has played the same cards to the end.
    opens_to_finishers: bool


class Purpose(models.TextChoices):
    ORDINARY = "ordinary"
    TOURNAMENT = "tournament"
    DAILY = "daily"

    @property
    def policy(self) -> Policy:
        return POLICIES[self]


POLICIES: dict[str, Policy] = {
    Purpose.ORDINARY: Policy(
        allows_hints=True,
        allows_rematch=True,
        allows_pauses=True,
        plays_to_the_end=False,
        always_has_clock=False,
        always_counts=False,
        is_all_or_nothing=False,
        has_steady_bots=False,
        opens_to_finishers=False,
    ),
    Purpose.TOURNAMENT: Policy(
        allows_hints=False,
        allows_rematch=False,
        allows_pauses=False,
        plays_to_the_end=True,
        always_has_clock=True,
        always_counts=True,
        is_all_or_nothing=False,
        has_steady_bots=False,
        opens_to_finishers=False,
    ),
    Purpose.DAILY: Policy(
        allows_hints=False,
        allows_rematch=False,
        allows_pauses=False,
        plays_to_the_end=False,
        always_has_clock=False,
        always_counts=False,
        is_all_or_nothing=True,
        has_steady_bots=True,
        opens_to_finishers=True,
    ),
}
