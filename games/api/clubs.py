"""Routes for clubs and their seasons."""

from __future__ import annotations

from datetime import datetime

from ninja import Router
from pydantic import BaseModel, Field

from accounts import clubs
from accounts.models import Club, Role
from accounts.models.clubs import MAX_CLUB_NAME
from games.api.auth import Call
from games.api.bodies import Body
from games.api.errors import replies
from games.seasons.web.page import ClubPage

router = Router(tags=["clubs"])


class NewClub(Body):
    name: str = Field(max_length=MAX_CLUB_NAME)


class Invite(Body):
    invite: str = Field(default="", description="A listed club needs none.")


class OwnClub(BaseModel):
    id: str
    name: str
    invite: str = Field(description="Whoever has it may join.")
    listed: bool

    @classmethod
    def of(cls, club: Club) -> OwnClub:
        return cls(id=club.pk, name=club.name, invite=club.invite, listed=club.is_listed)


class Member(BaseModel):
    name: str
    role: Role
    points: int = Field(description="In the running season.")


class SeasonLine(BaseModel):
    rank: int = Field(description="Equal points and wins share one.")
    name: str
    points: int
    games: int
    wins: int


class RunningSeason(BaseModel):
    number: int
    started_at: datetime
    ends_at: datetime


class ClubView(OwnClub):
    notice: str
    next_meeting: datetime | None
    members: list[Member]
    season: RunningSeason
    standings: list[SeasonLine] = Field(description="Of the running season, with every member.")
    tables: list[str] = Field(description="The ids of its live tables, the waiting ones first.")
    tournaments: list[str] = Field(description="The ids of its coming and running tournaments.")


@router.get("/clubs", response=replies(list[OwnClub]))
def list_clubs(request: Call) -> list[OwnClub]:
    """The caller's clubs."""
    return list(map(OwnClub.of, Club.objects.of(request.auth.pk).order_by("created_at")))


@router.post("/clubs", response=replies(OwnClub, 409, 413, 422))
def create_club(request: Call, body: NewClub) -> OwnClub:
    """Make a private club, with the caller as its owner and a season running."""
    return OwnClub.of(clubs.found(owner=request.auth, name=body.name))


@router.get("/clubs/{club_id}", response=replies(ClubView, 404, 422))
def show_club(request: Call, club_id: str) -> ClubView:
    """For its members. Anybody else gets 404."""
    page = ClubPage(clubs.membership_of(request.auth.pk, club_id))
    points = {line.user_id: line.points for line in page.standings}
    return ClubView(
        **OwnClub.of(page.club).model_dump(),
        notice=page.club.notice,
        next_meeting=page.meeting.next_at if page.meeting else None,
        members=[
            Member(name=each.user.username, role=Role(each.role), points=points.get(each.user_id, 0))
            for each in page.club.members.select_related("user").order_by("pk")
        ],
        season=RunningSeason.model_validate(page.season, from_attributes=True),
        standings=[
            SeasonLine(
                rank=line.rank, name=line.user.username, points=line.points, games=line.games, wins=line.wins
            )
            for line in page.standings
        ],
        tables=[listing.table.pk for listing, _is_own in page.tables],
        tournaments=[tournament.pk for tournament in page.tournaments],
    )


@router.post("/clubs/{club_id}/join", response=replies(ClubView, 404, 409, 413, 422))
def join_club(request: Call, club_id: str, body: Invite) -> ClubView:
    """Asking again changes nothing. A wrong invite gets 404, as a wrong id does."""
    clubs.join(club_id=club_id, user=request.auth, invite=body.invite)
    return show_club(request, club_id)


@router.post("/clubs/{club_id}/leave", response=replies(list[OwnClub], 404, 422))
def leave_club(request: Call, club_id: str) -> list[OwnClub]:
    """Gives the clubs that are left. An owner's club passes to the next in line."""
    clubs.leave(club_id=clubs.membership_of(request.auth.pk, club_id).club_id, user=request.auth)
    return list_clubs(request)
