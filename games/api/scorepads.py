"""Routes for keeping the score of a game with real cards."""

from __future__ import annotations

from typing import Annotated, Literal

from django.core.exceptions import PermissionDenied
from ninja import Router
from pydantic import BaseModel, Field

from accounts import clubs
from games.api.auth import Call
from games.api.bodies import Body, ClubChoice
from games.api.conventions import ConventionValues, check_conventions
from games.api.errors import replies
from games.api.lobby import Created, preset_named
from games.api.table_view import Barrel
from games.engine import Conventions, Verb
from games.engine.scoring import DealResult
from games.scorepad import services
from games.scorepad.models import Scorepad

router = Router(tags=["scorepads"])

Small = Annotated[int, Field(ge=0, le=1000)]


class NewScorepad(Body):
    players: list[str] = Field(
        description="In the order of play: any name, or `@NAME` for an account.",
        examples=[["@anna", "Boris"]],
    )
    conventions: ConventionValues = Field(default={}, description="Changes to the preset's.")
    preset: str | None = Field(default=None, description="A preset's `name`, if not the default one.")
    club: ClubChoice = None


class NewDeal(Body):
    deal: Annotated[int, Field(ge=1, le=1000)]
    declarer: Small
    contract: Small
    points: list[Small] = Field(
        default=[], description="Each seat's exact ones, with marriages; a resting dealer's are the talon's."
    )
    no_trick: list[Small] = Field(default=[], description="The seats that took none.")
    ended_by: Literal["play", "concede", "forfeit"] = "play"
    dark: bool = False
    replaces: int | None = Field(default=None, description="To correct a deal: its number in `versions`.")


class ScorepadView(BaseModel):
    """From `scores` to `sheet`, it is as in `thousand replay --json`."""

    id: str
    players: list[str]
    conventions: ConventionValues
    scores: list[int]
    bolts: list[int]
    barrel: Barrel | None
    deal: int
    hundred: int
    places: list[int] | None
    sheet: list[list[int]]
    versions: list[int] = Field(description="One for each deal that has been entered.")

    @classmethod
    def of(cls, pad: Scorepad) -> ScorepadView:
        sheet = pad.sheet
        standing, barrel = sheet.standing, sheet.standing.barrel
        return cls(
            id=pad.pk,
            players=[each.user.username if each.user else each.name for each in pad.columns.all()],
            conventions=pad.conventions.as_dict(),
            scores=list(standing.scores),
            bolts=list(standing.bolts),
            barrel=Barrel(seat=barrel.seat, failed=barrel.failed) if barrel else None,
            deal=standing.deal,
            hundred=standing.hundred,
            places=list(sheet.places) if pad.finished_at else None,
            sheet=[list(deal.outcome.standing.scores) for deal in sheet.deals],
            versions=list(pad.deals.values_list("version", flat=True)),
        )


@router.post("/scorepads", response=replies(Created, 404, 413, 422))
def open_scorepad(request: Call, body: NewScorepad) -> Created:
    """Begin a scorepad. The first player is on the hundred, and the last deals."""
    club = None if body.club is None else clubs.membership_of(request.auth.pk, body.club).club
    check_conventions(body.conventions)
    preset = preset_named(body.preset)
    conventions = Conventions.from_dict({**preset.convention_values, **body.conventions})
    return Created(
        id=services.open_scorepad(
            user=request.auth, players=body.players, conventions=conventions, preset=preset, club=club
        ).pk
    )


@router.get("/scorepads/{pad_id}", response=replies(ScorepadView, 404))
def view_scorepad(request: Call, pad_id: str) -> ScorepadView:
    """The sheet so far."""
    return ScorepadView.of(_find(request, pad_id))


@router.post("/scorepads/{pad_id}/deals", response=replies(ScorepadView, 403, 404, 409, 413, 422))
def enter_deal(request: Call, pad_id: str, body: NewDeal) -> ScorepadView:
    """Enter or correct a deal. The same one twice is one; another under a taken number gets 409."""
    pad, ended_by = _find(request, pad_id), Verb(body.ended_by)
    points = body.points or [0] * len(pad.names)
    result = DealResult(
        body.declarer, body.contract, tuple(points), frozenset(body.no_trick), ended_by, body.dark
    )
    try:
        pad = services.enter_deal(
            pad_id=pad.pk, user_id=request.auth.pk, number=body.deal, result=result, replaces=body.replaces
        )
    except services.NotKeeper as refusal:
        raise PermissionDenied(str(refusal)) from refusal
    return ScorepadView.of(pad)


def _find(request: Call, pad_id: str) -> Scorepad:
    return Scorepad.objects.open_to(request.auth.pk).get(pk=pad_id)
