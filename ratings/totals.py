"""Adds results to careers and standings. A game's end and a rebuild share it, so they cannot disagree."""

from collections.abc import Iterable, Mapping, Sequence

from django.db.models import Model

from ratings import skill
from ratings.models import STATISTICS, Career, Game, Period, Result, Standing


def lock_careers(user_ids: Sequence[int], pools: Iterable[str]) -> None:
    """Those in `pools` are begun if need be. All are locked, because the daily limit spans pools."""
    begun = [Career(user_id=pk, pool=pool) for pool in pools for pk in user_ids]
    Career.objects.bulk_create(begun, ignore_conflicts=True)
    list(Career.objects.select_for_update().filter(user__in=user_ids).order_by("user", "pool").values("pk"))


def add_games(games: Mapping[Game, Sequence[Result]]) -> None:
    """Count the games in order. Their results get `rating` and `rating_change`, for the caller to save."""
    totals = _Totals(
        user_ids={result.user_id for results in games.values() for result in results if result.user_id},
        periods={period.key(game.finished_at) for game in games for period in Period},
    )
    for game, results in games.items():
        totals.add(game, results)
    totals.save()


class _Totals:
    """The totals of a few people: read at once, changed in memory, and written at once."""

    def __init__(self, *, user_ids: set[int], periods: set[str]) -> None:
        careers = Career.objects.filter(user__in=user_ids)
        standings = Standing.objects.filter(user__in=user_ids, period__in=periods)
        self.stored_careers = {(row.user_id, row.pool): row for row in careers}
        self.stored_standings = {(row.user_id, row.pool, row.period): row for row in standings}
        self.careers: dict[tuple[int, str], Career] = {}
        self.standings: dict[tuple[int, str, str], Standing] = {}

    def add(self, game: Game, results: Sequence[Result]) -> None:
        if game.is_rated and game.is_counted:
            self._rate(game, results)
        periods = [period.key(game.finished_at) for period in Period] if game.is_counted else []
        for result in results:
            if result.user_id is None:
                continue
            career = self._career(result.user_id, game.pool)
            _add_outcome(career, result)
            for name in STATISTICS:
                setattr(career, name, getattr(career, name) + getattr(result, name))
            for period in periods:
                standing = self._standing(result.user_id, game.pool, period)
                _add_outcome(standing, result)
                if period == Period.ALL:
                    standing.last_month = max(standing.last_month, Period.MONTH.key(game.finished_at))
                if game.is_rated:
                    standing.rating, standing.is_provisional = result.rating, career.shown.is_provisional

    def save(self) -> None:
        _upsert(Career, self.careers.values(), key=["user", "pool"])
        _upsert(Standing, self.standings.values(), key=["user", "pool", "period"])

    def _rate(self, game: Game, results: Sequence[Result]) -> None:
        before = [
            self._career(result.user_id, game.pool).skill if result.user_id else skill.bot_skill(result.bot)
            for result in results
        ]
        after = skill.after_game(before, [result.place for result in results])
        for result, old, new in zip(results, before, after, strict=True):
            if result.user_id:
                career = self._career(result.user_id, game.pool)
                career.mu, career.sigma = new
                career.rated_games += 1
                result.rating, result.rating_change = new.rating, new.rating - old.rating

    def _career(self, user_id: int, pool: str) -> Career:
        if (key := (user_id, pool)) not in self.careers:
            self.careers[key] = self.stored_careers.get(key) or Career(user_id=user_id, pool=pool)
        return self.careers[key]

    def _standing(self, user_id: int, pool: str, period: str) -> Standing:
        if (key := (user_id, pool, period)) not in self.standings:
            stored = self.stored_standings.get(key)
            self.standings[key] = stored or Standing(user_id=user_id, pool=pool, period=period)
        return self.standings[key]


def _add_outcome(total: Career | Standing, result: Result) -> None:
    total.games += 1
    total.wins += result.won
    total.points += result.points


def _upsert(model: type[Model], rows: Iterable[Model], *, key: list[str]) -> None:
    figures = [field.name for field in model._meta.fields if field.name not in {"id", *key}]
    model._default_manager.bulk_create(rows, update_conflicts=True, unique_fields=key, update_fields=figures)
