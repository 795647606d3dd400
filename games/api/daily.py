"""Routes for the daily."""

import datetime

from ninja import Router
from pydantic import BaseModel, Field

from games.api.auth import Call
from games.api.errors import replies
from games.api.lobby import Created
from games.daily import services
from games.daily.models import today
from games.daily.page import DayPage

router = Router(tags=["daily"])


class DailyLine(BaseModel):
    rank: int = Field(description="Equal scores share one.")
    name: str
    score: int
    table: str | None = Field(description="Its id, once the caller has finished.")


class Daily(BaseModel):
    date: datetime.date = Field(description="In UTC.")
    table: str | None = Field(description="The id of the caller's, once they have begun.")
    score: int | None = Field(description="The caller's, once they have finished.")
    par: int | None = Field(description="The hard player's score, once the caller has finished.")
    streak: int
    players: int = Field(description="How many are on the board.")
    standings: list[DailyLine] = Field(description="The best 100, and then the caller.")


@router.get("/daily", response=replies(Daily))
def show_daily(request: Call) -> Daily:
    """Today's board, and the caller's part in it."""
    page = DayPage.of_today(request.auth.pk)
    result = page.result
    return Daily(
        date=page.day.date,
        table=page.attempts[0].table_id if page.attempts else None,
        score=result.score if result else None,
        par=page.day.par if result else None,
        streak=page.streak,
        players=page.players,
        standings=[
            DailyLine(
                rank=rank,
                name=attempt.user.username,
                score=attempt.score or 0,
                table=attempt.table_id if result else None,
            )
            for rank, attempt in page.board.lines(request.auth.pk)
        ],
    )


@router.post("/daily", response=replies(Created, 409))
def play_daily(request: Call) -> Created:
    """The caller's table for today. There is one try, so asking again gives the same one."""
    return Created(id=services.play(user=request.auth, when=today()).pk)
