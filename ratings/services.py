"""What the rest of the portal asks of ratings. docs/ratings.md has the rules."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from ratings import totals
from ratings.models import Career, Game, Pool, Result
from ratings.skill import Shown

GAMES_A_DAY = 3


@dataclass(frozen=True)
class Statistics:
    """What one player did in one game."""

    deals: int = 0
    contracts: int = 0
    contracts_made: int = 0
    contract_total: int = 0
    marriages: int = 0
    bolts: int = 0
    barrels: int = 0


@dataclass(frozen=True, kw_only=True)
class Finisher:
    """A person (`user_id`) or a computer player (`bot`, its level) at the end of a game."""

    user_id: int | None = None
    bot: str = ""
    place: int
    score: int
    has_left: bool = False
    points: int = 0
    statistics: Statistics = Statistics()


@transaction.atomic
def record_game(
    *,
    key: str,
    pool: Pool,
    is_rated: bool,
    finished_at: datetime,
    finishers: Sequence[Finisher],
    may_count: bool = True,
) -> list[int | None]:
    """Count a finished game, once. Gives each finisher's change of shown rating, or None."""
    user_ids = sorted(finisher.user_id for finisher in finishers if finisher.user_id)
    # The locks come first, so that games which share a player get their ids in the order they are rated.
    totals.lock_careers(user_ids, [pool])
    if recorded := Result.objects.filter(game__key=key).order_by("seat"):
        return [result.rating_change for result in recorded]

    game = Game(key=key, pool=pool, is_rated=is_rated, finished_at=finished_at)
    game.party = _party(user_ids)
    game.is_counted = may_count and _counts(game, user_ids, has_computers=len(user_ids) < len(finishers))
    game.save()
    results = [_result(game, seat, finisher) for seat, finisher in enumerate(finishers)]
    totals.add_games({game: results})
    Result.objects.bulk_create(results)
    return [result.rating_change for result in results]


def rating_of(user_id: int, pool: Pool) -> Shown:
    return ratings_of([user_id])[user_id, pool]


def ratings_of(user_ids: Sequence[int]) -> Mapping[tuple[int, str], Shown]:
    """By person and pool. It has a newcomer's rating where they have not played."""
    stored = {(each.user_id, each.pool): each.shown for each in Career.objects.filter(user__in=user_ids)}
    newcomer = Career().shown
    return defaultdict(lambda: newcomer, stored)


def games_counted_today(parties: Iterable[frozenset[int]]) -> Counter[frozenset[int]]:
    """How much of the daily limit each of these sets of people has used."""
    by_key = {_party(party): party for party in parties}
    games = _counted_on(timezone.now()).filter(party__in=by_key)
    return Counter(by_key[key] for key in games.values_list("party", flat=True))


def _counts(game: Game, user_ids: Sequence[int], *, has_computers: bool) -> bool:
    if User.objects.filter(pk__in=user_ids, is_guest=True).exists():
        return False
    if has_computers:
        return game.is_rated and game.pool == Pool.SOLO
    return _counted_on(game.finished_at).filter(party=game.party).count() < GAMES_A_DAY


def _counted_on(day: datetime) -> QuerySet[Game]:
    midnight = timezone.localtime(day).replace(hour=0, minute=0, second=0, microsecond=0)
    return Game.objects.filter(
        is_counted=True, finished_at__gte=midnight, finished_at__lt=midnight + timedelta(days=1)
    )


def _party(user_ids: Collection[int]) -> str:
    return ",".join(map(str, sorted(user_ids)))


def _result(game: Game, seat: int, finisher: Finisher) -> Result:
    figures = asdict(finisher)
    statistics = figures.pop("statistics")
    return Result(game=game, seat=seat, **figures, **statistics)
