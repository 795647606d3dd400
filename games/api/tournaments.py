"""Routes for entering tournaments, following them, and running them."""

from __future__ import annotations

from collections import defaultdict
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from accounts import clubs
from games.api.auth import Call
from games.api.bodies import Body, ClubChoice
from games.api.errors import replies
from games.api.lobby import Created
from games.bots import Level
from games.tables.models import Preset, Seat
from games.tournaments import services
from games.tournaments.models import LIVE, ORGANISE, Entry, Format, Result, Status, Tournament
from games.tournaments.models.tournaments import (
    MAX_BREAK_SECONDS,
    MAX_DEALS,
    MAX_ENTRANTS,
    MAX_FEE,
    MAX_MINUTES,
    MAX_ROUNDS,
)
from games.tournaments.pages.banner import call_to
from games.wording.players import Player

MOST_LISTED = 100

router = Router(tags=["tournaments"])


class NewTournament(Body):
    name: str = Field(max_length=60, pattern=r"\S")
    rounds: int = Field(default=3, ge=1, le=MAX_ROUNDS, description="A knockout works out its own.")
    deals: int = Field(default=6, ge=1, le=MAX_DEALS, description="In each round.")
    bots: int = Field(default=0, ge=0, le=MAX_ENTRANTS, description="Computer entrants.")
    level: Level = Field(default=Level.MEDIUM, strict=False, description="Of the computer entrants.")
    format: Format = Field(default=Format.SWISS, strict=False)
    final: bool = Field(default=False, description="A final table for the best three of a Swiss tournament.")
    round_minutes: int | None = Field(
        default=None, ge=1, le=MAX_MINUTES, description="A round's time cap; by default, five for each deal."
    )
    break_seconds: int = Field(default=15, ge=0, le=MAX_BREAK_SECONDS)
    fee: int = Field(default=0, ge=0, le=MAX_FEE)
    rated: bool = False
    public: bool = Field(default=True, description="A club's never is.")
    club: ClubChoice = None


class ListedTournament(BaseModel):
    id: str
    name: str
    format: Format
    # The schema has room for one enumeration named Status, and that is a table's.
    status: str = Field(json_schema_extra={"enum": [*Status.values]})
    finished: bool
    starts_at: datetime | None = Field(description="Null until it starts, if it has no set time.")
    round: int = Field(description="The latest round that was seated, from 1.")
    deals: int
    fee: int
    rated: bool

    @classmethod
    def of(cls, tournament: Tournament) -> ListedTournament:
        return cls(
            id=tournament.pk,
            name=str(tournament),
            format=Format(tournament.format),
            status=tournament.status,
            finished=tournament.status == Status.FINISHED,
            starts_at=tournament.started_at or tournament.due_at,
            round=tournament.round,
            deals=tournament.deals,
            fee=tournament.fee,
            rated=tournament.is_rated,
        )


class Entrant(BaseModel):
    rank: int | None = Field(description="Null until a round has been scored.")
    name: str
    bot: str | None = Field(description="A computer player's level.")
    points: float
    score: int
    contracts: int
    lot: int | None
    prize: int
    withdrawn: bool
    disqualified: bool = Field(description="Banned or deleted: placed last, with no prize or trophy.")
    forfeits: list[int] = Field(description="The scored rounds that they left or did not come to.")

    @classmethod
    def of(cls, entry: Entry, forfeits: list[int]) -> Entrant:
        return cls(
            rank=entry.rank,
            name=entry.player.name,
            bot=entry.bot or None,
            points=float(entry.points),
            score=entry.score,
            contracts=entry.contracts,
            lot=entry.lot,
            prize=entry.prize,
            withdrawn=entry.has_withdrawn,
            disqualified=entry.is_disqualified,
            forfeits=forfeits,
        )


class TournamentView(ListedTournament):
    paused: bool
    entered: bool = Field(description="Whether the caller is in it, and has not withdrawn.")
    must_check_in: bool = Field(description="The caller has yet to check in, by joining again.")
    table: str | None = Field(description="The id of the table at which the caller should be playing now.")
    rounds: list[list[list[str]]] = Field(description="Each round's tables, each with its names by seat.")
    tables: list[list[str]] = Field(description="The ids of those tables.")
    standings: list[Entrant]


@router.get("/tournaments", response=replies(list[ListedTournament]))
def list_tournaments(request: Call) -> list[ListedTournament]:
    """The coming and running tournaments, and then the latest past ones."""
    tournaments = Tournament.objects.listed_for(request.auth)
    live = tournaments.filter(status__in=LIVE).order_by(F("started_at").asc(nulls_last=True), "due_at")
    past = tournaments.exclude(status__in=LIVE).order_by("-finished_at")
    return [ListedTournament.of(tournament) for tournament in (*live[:MOST_LISTED], *past[:MOST_LISTED])]


@router.post("/tournaments", response=replies(Created, 403, 404, 409, 413, 422))
def create_tournament(request: Call, body: NewTournament) -> Created:
    """For organisers, or a club's leaders. It has the default preset's terms, and waits for `start`."""
    own = None if body.club is None else clubs.membership_of(request.auth.pk, body.club)
    if not (own.is_leader if own else request.auth.has_perm(ORGANISE)):
        raise PermissionDenied(_("Only an organiser may create a tournament."))
    with transaction.atomic():
        tournament = services.create(
            organiser=request.auth,
            preset=Preset.objects.default(),
            club=own.club if own else None,
            name=body.name.strip(),
            format=body.format,
            rounds=body.rounds,
            has_final=body.final,
            deals=body.deals,
            round_minutes=body.round_minutes or 5 * body.deals,
            break_seconds=body.break_seconds,
            fee=body.fee,
            is_rated=body.rated,
            is_public=body.public,
        )
        services.add_computers(tournament_id=tournament.pk, count=body.bots, level=body.level)
    return Created(id=tournament.pk)


@router.get("/tournaments/{tournament_id}", response=replies(TournamentView, 404, 422))
def show_tournament(request: Call, tournament_id: str) -> TournamentView:
    """The rounds so far, the standings, and the caller's table."""
    return _view(request, _find(request, tournament_id))


def _view(request: Call, tournament: Tournament) -> TournamentView:
    entries = list(tournament.entries.ranked())
    own = next((entry for entry in entries if entry.user_id == request.auth.pk), None)
    call = call_to(own) if own else None
    tables, names = _seating(tournament)
    forfeits = _forfeits(tournament)
    return TournamentView(
        **ListedTournament.of(tournament).model_dump(),
        paused=tournament.paused_at is not None,
        entered=own is not None and not own.has_withdrawn,
        must_check_in=own is not None and tournament.is_checking_in and not own.is_checked_in,
        table=call.match.table_id if call and call.match else None,
        rounds=[[names[table_id] for table_id in ids] for ids in tables],
        tables=tables,
        standings=[Entrant.of(entry, forfeits[entry.pk]) for entry in entries],
    )


@router.post("/tournaments/{tournament_id}/start", response=replies(TournamentView, 403, 404, 409, 422))
def start_tournament(request: Call, tournament_id: str) -> TournamentView:
    """For its organiser. From here on the tournament runs by itself."""
    if not _find(request, tournament_id).is_managed_by(request.auth):
        raise PermissionDenied(_("Only its organiser may start a tournament."))
    services.start(tournament_id=tournament_id)
    return show_tournament(request, tournament_id)


@router.post("/tournaments/{tournament_id}/join", response=replies(TournamentView, 404, 409, 422))
def join_tournament(request: Call, tournament_id: str) -> TournamentView:
    """Enter and pay the fee, once however often it is asked. While check-in is open, this checks in too."""
    services.join(tournament_id=_find(request, tournament_id).pk, user=request.auth)
    return show_tournament(request, tournament_id)


@router.post("/tournaments/{tournament_id}/withdraw", response=replies(TournamentView, 404, 409, 422))
def withdraw_from_tournament(request: Call, tournament_id: str) -> TournamentView:
    """Give up any game in play, and get no more tables. The fee comes back to one who was never seated."""
    tournament = _find(request, tournament_id)
    services.withdraw(tournament_id=tournament.pk, user_id=request.auth.pk)
    tournament.refresh_from_db()
    return _view(request, tournament)


def _find(request: Call, tournament_id: str) -> Tournament:
    return get_object_or_404(Tournament.objects.open_to(request.auth), pk=tournament_id)


def _forfeits(tournament: Tournament) -> dict[int, list[int]]:
    """Each entry's forfeited rounds."""
    scored = Result.objects.filter(match__tournament=tournament, match__round__lte=tournament.scored_round)
    rounds = defaultdict(list)
    for entry_id, number in (
        scored.filter(is_forfeit=True).order_by("match__round").values_list("entry", "match__round")
    ):
        rounds[entry_id].append(number)
    return rounds


def _seating(tournament: Tournament) -> tuple[list[list[str]], dict[str, list[str]]]:
    """Each round's table ids, and each table's names."""
    tables: list[list[str]] = [[] for _number in range(tournament.round)]
    matches = tournament.matches.filter(round__lte=tournament.round)
    for number, table_id in matches.values_list("round", "table_id"):
        tables[number - 1].append(table_id)
    names = defaultdict(list)
    seats = Seat.objects.filter(table__in=matches.values("table"))
    for table_id, name, bot, bot_number in seats.values_list("table", "user__username", "bot", "bot_number"):
        names[table_id].append(Player(name or "", bot, bot_number).name)
    return tables, names
