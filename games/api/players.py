"""Routes for the caller, other players and leaderboards."""

from __future__ import annotations

from datetime import datetime
from typing import Annotated

from django.shortcuts import get_object_or_404
from ninja import Query, Router
from pydantic import BaseModel, ConfigDict, Field

from accounts import ledger, names
from accounts.models import User
from games.api.auth import Call
from games.api.errors import replies
from games.tables.services.careers import careers_so_far
from games.tournaments.links import private_tables
from ratings.leaderboards import Leaderboard, Measure, Row
from ratings.models import Career, Period, Pool, Result
from ratings.services import rating_of

RECENT_GAMES = 20

router = Router(tags=["players"])


class Me(BaseModel):
    name: str
    points: int = Field(description="Play points, not counting those at stake.")
    rating: int = Field(description="For full games.")
    provisional: bool


class Statistics(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    games: int
    rated_games: int
    wins: int
    points: int = Field(description="Play points won, less those lost.")
    deals: int
    contracts: int
    contracts_made: int
    average_contract: int | None
    marriages: int
    bolts: int
    barrels: int


class PoolCareer(BaseModel):
    rating: int
    provisional: bool
    statistics: Statistics

    @classmethod
    def of(cls, career: Career) -> PoolCareer:
        shown, statistics = career.shown, Statistics.model_validate(career)
        return cls(rating=shown.value, provisional=shown.is_provisional, statistics=statistics)


class PastGame(BaseModel):
    table: str | None = Field(description="Null for a table by link at which the caller did not sit.")
    pool: Pool
    finished_at: datetime
    place: int
    score: int
    left: bool
    points: int
    rating_change: int | None

    @classmethod
    def of(cls, result: Result, *, is_private: bool) -> PastGame:
        return cls(
            table=None if is_private else result.game.key,
            pool=Pool(result.game.pool),
            finished_at=result.game.finished_at,
            place=result.place,
            score=result.score,
            left=result.has_left,
            points=result.points,
            rating_change=result.rating_change,
        )


class Profile(BaseModel):
    name: str
    pools: dict[str, PoolCareer] = Field(description="For `full`, `short`, `slow` and `solo` games.")
    recent_games: list[PastGame] = Field(description="The latest first.")


class Ranked(BaseModel):
    rank: int
    name: str
    rating: int | None
    provisional: bool
    games: int
    wins: int
    points: int

    @classmethod
    def of(cls, row: Row) -> Ranked:
        standing = row.standing
        return cls(
            rank=row.rank,
            name=standing.user.username,
            rating=standing.rating,
            provisional=standing.is_provisional,
            games=standing.games,
            wins=standing.wins,
            points=standing.points,
        )


class LeaderboardPage(BaseModel):
    page: int
    pages: int
    rows: list[Ranked]
    own: Ranked | None = Field(description="The caller's row, on whichever page it is.")


@router.get("/me", response=replies(Me))
def me(request: Call) -> Me:
    """The account that the token belongs to."""
    user = request.auth
    shown = rating_of(user.pk, Pool.FULL)
    points = ledger.balance(user)
    return Me(name=user.username, points=points, rating=shown.value, provisional=shown.is_provisional)


@router.get("/players/{name}", response=replies(Profile, 404))
def player(request: Call, name: str) -> Profile:
    """A player's ratings, statistics and latest games."""
    user = get_object_or_404(User.objects.shown_as(name))
    results = user.results.select_related("game").order_by("-game_id")[:RECENT_GAMES]
    private = private_tables([result.game.key for result in results], reader_id=request.auth.pk)
    return Profile(
        name=user.username,
        pools={pool: PoolCareer.of(career) for pool, career in careers_so_far(user).items()},
        recent_games=[PastGame.of(result, is_private=result.game.key in private) for result in results],
    )


@router.get("/leaderboard", response=replies(LeaderboardPage, 422))
def leaderboard(
    request: Call,
    by: Measure = Measure.RATING,
    period: Period = Period.ALL,
    pool: Pool = Pool.FULL,
    page: Annotated[int, Query(ge=1)] = 1,
    q: Annotated[str, Query(max_length=names.MAX_TYPED_LENGTH, pattern=r"^[^\x00]*$")] = "",
    active: bool = False,
) -> LeaderboardPage:
    """A page of a leaderboard; one past the end gives the last. `q` searches the names.

    `active` leaves out those who have not played this month or in the two before.
    """
    excerpt = Leaderboard(by, period, pool, active_only=active).read(
        page=page, search=q, reader_id=request.auth.pk
    )
    return LeaderboardPage(
        page=excerpt.page.number,
        pages=excerpt.page.paginator.num_pages,
        rows=list(map(Ranked.of, excerpt.rows)),
        own=Ranked.of(excerpt.own) if excerpt.own else None,
    )
