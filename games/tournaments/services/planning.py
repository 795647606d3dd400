"""Making a tournament, changing its plan, and carrying a series on."""

from collections.abc import Mapping
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import clubs
from accounts.models import Club, User
from accounts.notifications import ClubNews, TournamentNews
from core.errors import Refused
from core.limits import Limit
from games.tables.models import Preset
from games.tournaments import schedule
from games.tournaments.models import LIVE, Notice, Tournament
from games.tournaments.models.tournaments import MAX_LIVE_IN_CLUB
from games.tournaments.services import calling, conduct
from games.tournaments.services.changes import lock, save

NEW_TOURNAMENTS = Limit("new-tournaments", count=60, seconds=60 * 60)
# Each one calls all the members.
NEW_IN_CLUB = Limit("new-club-tournaments", count=10, seconds=24 * 60 * 60)
# What an organiser chooses, and the next tournament of a series inherits.
PLAN = [
    "name",
    "preset",
    "format",
    "rounds",
    "has_final",
    "deals",
    "round_minutes",
    "break_seconds",
    "starts_at",
    "time_zone",
    "repeat",
    "needs_check_in",
    "fill_to",
    "fee",
    "prizes",
    "is_rated",
    "is_public",
]
# What somebody agrees to by entering.
TERMS = [field for field in PLAN if field not in {"name", "time_zone", "repeat", "is_public"}]
START_FORMAT = "%Y-%m-%dT%H:%M"


@transaction.atomic
def create(*, organiser: User, preset: Preset, club: Club | None = None, **plan: Any) -> Tournament:
    """`plan` has fields that PLAN names. A value out of bounds raises ValidationError."""
    conduct.check_may_speak(organiser)
    if club:
        clubs.check_leader(organiser, club.pk)
        if club.tournaments.filter(status__in=LIVE).count() >= MAX_LIVE_IN_CLUB:
            message = _("A club may have %(count)d tournaments coming or running at a time.")
            raise Refused(message % {"count": MAX_LIVE_IN_CLUB})
    tournament = Tournament(organiser=organiser, preset=preset, club=club, **plan)
    tournament.due_at = tournament.starts_at
    _copy_terms(tournament, preset)
    _check_rated(tournament)
    _settle(tournament)
    NEW_TOURNAMENTS.spend(organiser.pk)
    if club:
        NEW_IN_CLUB.spend(club.pk)
    save(tournament)
    if club:
        others, path = club.members.user_ids() - {organiser.pk}, tournament.get_absolute_url()
        clubs.tell(
            club, others, tournament.pk, path=path, news=ClubNews.TOURNAMENT, tournament=tournament.name
        )
    return tournament


@transaction.atomic
def edit(
    *, tournament_id: str, author: User | None = None, seen: Mapping[str, object] | None = None, **plan: Any
) -> Tournament:
    """Change the fields in `plan`, and no others. `seen` is the plan `as_shown` when the form was opened."""
    tournament = lock(tournament_id)
    if not tournament.is_coming:
        raise Refused(_("A tournament can be changed only before it starts."))
    if author:
        conduct.check_may_speak(author)
    before, shown = _as_it_stands(tournament), as_shown(tournament)
    changes = {field: value for field, value in plan.items() if value != before[field]}
    for field in changes:
        if seen is not None and seen.get(field) != shown[field]:
            message = _("This was changed after you opened the form, so nothing was saved. Open it again.")
            raise Refused(message, field=field)
        if field in ("fee", "is_rated") and tournament.entries.people().exists():
            raise Refused(_("People have already entered on these terms."), field=field)
    _apply(tournament, changes)
    after = _as_it_stands(tournament)
    _tell_entrants(tournament, [field for field in TERMS if after[field] != before[field]], author)
    save(tournament)
    return tournament


def as_shown(tournament: Tournament) -> dict[str, object]:
    """The plan in the plain values of a form."""
    start = (
        tournament.due_at.astimezone(ZoneInfo(tournament.time_zone)).strftime(START_FORMAT)
        if tournament.due_at
        else ""
    )
    return _as_it_stands(tournament) | {"preset": tournament.preset_id, "starts_at": start}


def _as_it_stands(tournament: Tournament) -> dict[str, object]:
    """The start is the one that entrants are told, with any delay."""
    return {field: getattr(tournament, field) for field in PLAN} | {"starts_at": tournament.due_at}


def _apply(tournament: Tournament, changes: Mapping[str, Any]) -> None:
    for field, value in changes.items():
        setattr(tournament, field, value)
    if "preset" in changes:
        _copy_terms(tournament, changes["preset"])
    if changes.keys() & {"preset", "is_rated"}:
        _check_rated(tournament)
    if "starts_at" in changes:
        tournament.due_at = tournament.starts_at
    if changes.keys() & {"starts_at", "time_zone", "repeat"}:
        tournament.series_start = None
    _settle(tournament)


def _tell_entrants(tournament: Tournament, changed: list[str], author: User | None) -> None:
    """A check-in was a yes to the old terms."""
    if changed and tournament.entries.people().playing().update(is_checked_in=False, has_new_terms=True):
        tournament.notices.create(kind=Notice.Kind.NEW_TERMS, author=author, changed=changed)
        calling.tell(tournament, TournamentNews.NEW_TERMS, but_for=author.pk if author else None)


def plan_next(tournament: Tournament) -> None:
    """Put the next tournament of the series on the calendar, if this one belongs to a series."""
    if tournament.repeat:
        inherited = [*PLAN, "organiser", "club", "convention_values", "clock_text", "series_start"]
        following = Tournament(
            previous=tournament, **{field: getattr(tournament, field) for field in inherited}
        )
        move_on(following)
        following.save(force_insert=True)


def move_on(tournament: Tournament) -> None:
    """Give a tournament of a series the series' next date, and save nothing."""
    if tournament.starts_at:
        tournament.series_start = tournament.series_start or tournament.starts_at
        tournament.starts_at = tournament.due_at = schedule.next_start(
            tournament.series_start,
            days=tournament.repeat,
            zone=tournament.time_zone,
            after=max(tournament.starts_at, timezone.now()),
        )


def _copy_terms(tournament: Tournament, preset: Preset) -> None:
    tournament.preset = preset
    tournament.convention_values = preset.conventions.as_dict()
    tournament.clock_text = str(preset.offered_clocks[0])


def _check_rated(tournament: Tournament) -> None:
    if tournament.is_rated and tournament.preset and not tournament.preset.may_be_rated:
        raise Refused(_("This preset is only for casual games."), field="is_rated")


def _settle(tournament: Tournament) -> None:
    if tournament.club_id:
        tournament.is_public = False
        if tournament.fee:
            raise Refused(_("A club’s tournament has no entry fee."), field="fee")
        conduct.check_computers_in_club(tournament.fill_to, field="fill_to")
    tournament.has_final = tournament.has_final and not tournament.is_knockout
    tournament.full_clean(exclude=["organiser", "due_at", "paused_at", "started_at", "finished_at"])
