"""A day's scores in order: everybody's, or those of a person's own circle."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Q

from accounts.models import Club, Follow
from games.daily.models import Attempt, AttemptQuerySet

LINES_SHOWN = 100
BAND_POINTS = 50


class Line(NamedTuple):
    """Equal scores share a rank: 1, 2, 2, 4."""

    rank: int
    attempt: Attempt


class Band(NamedTuple):
    """A bar of the spread. Its `width` is in percent of the longest."""

    low: int
    high: int
    players: int
    width: int
    is_own: bool


@dataclass(frozen=True)
class Board:
    attempts: AttemptQuerySet

    @classmethod
    def public(cls, when: date) -> Board:
        """Without guests, since anybody can be a new guest."""
        return cls(Attempt.objects.on_boards().filter(day=when, user__is_guest=False))

    @classmethod
    def followed_by(cls, user_id: int, when: date) -> Board:
        followed = Follow.objects.filter(follower=user_id).values("followed")
        return cls(Attempt.objects.on_boards().filter(Q(user=user_id) | Q(user__in=followed), day=when))

    @classmethod
    def of_club(cls, club: Club, when: date) -> Board:
        return cls(Attempt.objects.on_boards().filter(day=when, user__in=club.members.values("user")))

    def lines(self, user_id: int | None = None) -> list[Line]:
        """The best, and after them this person's own line if it is further down."""
        in_order = self.attempts.select_related("user").order_by("-score", "pk")
        best = list(in_order[:LINES_SHOWN])
        scores = [attempt.score for attempt in best]
        lines = [Line(scores.index(attempt.score) + 1, attempt) for attempt in best]
        if (own := in_order.of(user_id).first()) and own not in best:
            lines.append(Line(self.rank_of(own.score or 0), own))
        return lines

    def rank_of(self, score: int) -> int:
        return self.attempts.filter(score__gt=score).count() + 1

    def spread(self, own: Attempt) -> list[Band]:
        """From the highest band to the lowest, with `own` in it even if it is not on the board."""
        own_band = (own.score or 0) // BAND_POINTS
        bands = Counter([own_band])
        for score, players in self.attempts.exclude(pk=own.pk).values_list("score").annotate(Count("pk")):
            bands[(score or 0) // BAND_POINTS] += players
        return [
            Band(
                low=band * BAND_POINTS,
                high=(band + 1) * BAND_POINTS - 1,
                players=bands[band],
                width=round(100 * bands[band] / max(bands.values())),
                is_own=band == own_band,
            )
            for band in range(max(bands), min(bands) - 1, -1)
        ]
