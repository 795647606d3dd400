"""The arithmetic of ratings: openskill's Plackett-Luce model, and the number that people see."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_GAMES = 20
FIRST_RATING = 1500
POINTS_PER_MU = 7
BOT_RATINGS = {"easy": 1200, "medium": 1500, "adept": 1650, "hard": 1900}

# Four times the default beta, because the cards decide so much of one game.
_MODEL = PlackettLuce(beta=50 / 3)


@dataclass(frozen=True)
class Shown:
    """A rating as people see it."""

    value: int
    is_provisional: bool

    def __str__(self) -> str:
        return f"{self.value}?" if self.is_provisional else str(self.value)


class Skill(NamedTuple):
    """What the model believes of a player, and how unsure it is."""

    mu: float
    sigma: float

    @classmethod
    def of_rating(cls, rating: float, deviation: float) -> "Skill":
        return cls(_MODEL.mu + (rating - FIRST_RATING) / POINTS_PER_MU, deviation / POINTS_PER_MU)

    @property
    def exact_rating(self) -> float:
        return FIRST_RATING + POINTS_PER_MU * (self.mu - _MODEL.mu)

    @property
    def rating(self) -> int:
        return round(self.exact_rating)

    @property
    def deviation(self) -> float:
        return POINTS_PER_MU * self.sigma


NEWCOMER = Skill(_MODEL.mu, _MODEL.sigma)


def bot_rating(level: str) -> int:
    return BOT_RATINGS[level]


def bot_skill(level: str) -> Skill:
    return Skill.of_rating(bot_rating(level), deviation=0)


def after_game(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Each player's skill once the places are known. A tie is worth the mean of the places that it covers.

    The model's own draw rates it as the lowest of them, so every way to break the tie is rated instead.
    """
    seats = range(len(places))
    orders = [order for order in permutations(seats) if [places[seat] for seat in order] == sorted(places)]
    outcomes = [_rated(skills, [order.index(seat) for seat in seats]) for order in orders]
    return [
        Skill(fmean(each.mu for each in own), fmean(each.sigma for each in own))
        for own in zip(*outcomes, strict=True)
    ]


def _rated(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    return [Skill(player.mu, player.sigma) for (player,) in _MODEL.rate(teams, ranks=list(ranks))]
