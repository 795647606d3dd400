"""Routes for finding a table, or opening one."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field, WithJsonSchema

from accounts import clubs
from games.api.auth import Call
from games.api.bodies import Body, ClubChoice, Word
from games.api.conventions import ConventionValues, check_conventions
from games.api.errors import invalid, replies
from games.api.table_view import Sitter
from games.bots import Level
from games.engine import CONVENTIONS, PayoutMethod
from games.lobby.club_tables import open_club_table
from games.tables import services
from games.tables.domain.clock import Clock
from games.tables.domain.combinations import TABLE_SIZES
from games.tables.models import Preset, Status, Table
from games.tables.models.listings import Listing, games_to_resume
from games.tables.models.terms import ME, OPEN, RESERVED, agree

OPEN_TABLES_SHOWN = 100

router = Router(tags=["lobby"])

# Only described here: `agree` is what checks them.
Seats = Annotated[
    list[str],
    WithJsonSchema(
        {
            "type": "array",
            "items": {"type": "string", "pattern": f"^({'|'.join([ME, OPEN, *Level])}|{RESERVED}.+)$"},
            "minItems": min(TABLE_SIZES),
            "maxItems": max(TABLE_SIZES),
        }
    ),
]


class NewTable(Body):
    seats: Seats = Field(
        description="Exactly one is `me`. `@NAME` reserves a seat, and invites that player.",
        examples=[[ME, OPEN, Level.MEDIUM]],
    )
    conventions: ConventionValues = Field(default={}, description="Changes to the preset's.")
    stake: int = Field(default=0, ge=0)
    rated: bool = False
    preset: str | None = Field(default=None, description="A preset's `name`, if not the default one.")
    clock: str | None = Field(
        default=None, description="One of the preset's `clocks`, if not the first; or 8h, 1d or 3d."
    )
    public: bool | None = Field(default=None, description="In the lobby; by default, if a seat is open.")
    word: Word = ""
    club: ClubChoice = None


class Created(BaseModel):
    id: str


class ListedTable(BaseModel):
    id: str
    status: Status
    seq: int
    your_turn: bool
    players: list[Sitter]
    conventions: ConventionValues = Field(description="Those that differ from the classic ones.")
    clock: str
    stake: int
    payout: PayoutMethod
    rated: bool

    @classmethod
    def of(cls, listing: Listing) -> ListedTable:
        table = listing.table
        return cls(
            id=table.id,
            status=Status(table.status),
            seq=table.seq,
            your_turn=listing.is_my_turn,
            players=[Sitter.of(seat.state) for seat in table.roster],
            conventions=table.conventions.differences(),
            clock=str(table.clock),
            stake=table.stake,
            payout=PayoutMethod(table.payout),
            rated=table.is_rated,
        )


class Tables(BaseModel):
    open: list[ListedTable] = Field(description="The newest public tables that wait for players.")
    mine: list[ListedTable] = Field(description="The live tables at which the caller sits.")


class OfferedPreset(BaseModel):
    name: str
    title: str = Field(description="In the language of Accept-Language.")
    default: bool
    conventions: ConventionValues
    adjustable: list[str] = Field(description="The conventions that a host may change.")
    clocks: list[str] = Field(description="Seconds for a move + seconds in the bank.")
    min_stake: int
    max_stake: int
    payout: PayoutMethod
    may_be_rated: bool

    @classmethod
    def of(cls, preset: Preset) -> OfferedPreset:
        return cls(
            name=preset.name,
            title=str(preset),
            default=preset.is_default,
            conventions=preset.conventions.as_dict(),
            adjustable=preset.adjustable,
            clocks=list(map(str, preset.offered_clocks)),
            min_stake=preset.min_stake,
            max_stake=preset.max_stake,
            payout=PayoutMethod(preset.payout),
            may_be_rated=preset.may_be_rated,
        )


@router.get("/presets", response=replies(list[OfferedPreset]))
def list_presets(request: Call) -> list[OfferedPreset]:
    """The sets of terms under which a table may be opened."""
    return list(map(OfferedPreset.of, Preset.objects.offered()))


@router.get("/tables", response=replies(Tables))
def list_tables(request: Call) -> Tables:
    """Tables that wait for players, and the caller's own."""
    waiting = Table.objects.with_open_seat().filter(is_public=True).order_by("-created_at")
    return Tables(
        open=[ListedTable.of(Listing.of(table)) for table in waiting.with_roster()[:OPEN_TABLES_SHOWN]],
        mine=list(map(ListedTable.of, games_to_resume(request.auth))),
    )


@router.post("/tables", response=replies(Created, 404, 409, 413, 422))
def open_table(request: Call, body: NewTable) -> Created:
    """Open a table and sit at it. With no open seat, it starts at once."""
    club = None if body.club is None else clubs.membership_of(request.auth.pk, body.club).club
    if club and body.public:
        raise invalid({"public": _("What is played in a club is only for its members.")})
    check_conventions(body.conventions)
    try:
        terms = agree(
            preset=preset_named(body.preset),
            seats=body.seats,
            conventions=body.conventions,
            clock=_clock(body.clock),
            stake=body.stake,
            is_rated=body.rated,
            is_public=OPEN in body.seats if body.public is None else body.public,
        )
    except ValidationError as error:
        # `agree` knows a convention by its key alone.
        faults = error.message_dict.items()
        raise ValidationError(
            {f"conventions.{name}" if name in CONVENTIONS else name: fault for name, fault in faults}
        ) from error
    opening = partial(open_club_table, club=club) if club else services.open_table
    return Created(id=opening(host=request.auth, seats=body.seats, terms=terms, word=body.word).id)


def preset_named(name: str | None) -> Preset:
    if name is None:
        return Preset.objects.default()
    if preset := Preset.objects.offered().filter(name=name).first():
        return preset
    raise invalid({"preset": _("No preset of that name is offered.")})


def _clock(text: str | None) -> Clock | None:
    try:
        return None if text is None else Clock.parse(text)
    except ValidationError as error:
        raise ValidationError({"clock": error}) from error
