"""Making an event, changing its plan, and carrying a series on."""

from collections.abc import Mapping
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from core.limits import Limit
from games.tables.models import Preset
from games.tournaments import schedule
from games.tournaments.models import Notice, Tournament
from games.tournaments.services import conduct
from games.tournaments.services.changes import lock, save

NEW_EVENTS = Limit("new-tournaments", count=60, seconds=60 * 60)
# What an organiser chooses, and the next event of a series inherits.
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
def create(*, organiser: User, preset: Preset, **plan: Any) -> Tournament:
    """`plan` has fields that PLAN names. A value out of bounds raises ValidationError."""
    conduct.check_may_speak(organiser)
    event = Tournament(organiser=organiser, preset=preset, **plan)
    event.due_at = event.starts_at
    _copy_terms(event, preset)
    _check_rated(event)
    _settle(event)
    NEW_EVENTS.spend(organiser.pk)
    save(event)
    return event


@transaction.atomic
def edit(
    *, tournament_id: str, author: User | None = None, seen: Mapping[str, object] | None = None, **plan: Any
) -> Tournament:
    """Change the fields in `plan`, and no others. `seen` is the plan `as_shown` when the form was opened."""
    event = lock(tournament_id)
    if not event.is_coming:
        raise Refused(_("A tournament can be changed only before it starts."))
    if author:
        conduct.check_may_speak(author)
    before, shown = _as_it_stands(event), as_shown(event)
    changes = {field: value for field, value in plan.items() if value != before[field]}
    for field in changes:
        if seen is not None and seen.get(field) != shown[field]:
            message = _("This was changed after you opened the form, so nothing was saved. Open it again.")
            raise Refused(message, field=field)
        if field in ("fee", "is_rated") and event.entries.people().exists():
            raise Refused(_("People have already entered on these terms."), field=field)
    _apply(event, changes)
    after = _as_it_stands(event)
    _tell_entrants(event, [field for field in TERMS if after[field] != before[field]], author)
    save(event)
    return event


def as_shown(event: Tournament) -> dict[str, object]:
    """The plan in the plain values of a form."""
    start = event.due_at.astimezone(ZoneInfo(event.time_zone)).strftime(START_FORMAT) if event.due_at else ""
    return _as_it_stands(event) | {"preset": event.preset_id, "starts_at": start}


def _as_it_stands(event: Tournament) -> dict[str, object]:
    """The start is the one that entrants are told, with any delay."""
    return {field: getattr(event, field) for field in PLAN} | {"starts_at": event.due_at}


def _apply(event: Tournament, changes: Mapping[str, Any]) -> None:
    for field, value in changes.items():
        setattr(event, field, value)
    if "name" in changes:
        event.name_ru = ""
    if "preset" in changes:
        _copy_terms(event, changes["preset"])
    if changes.keys() & {"preset", "is_rated"}:
        _check_rated(event)
    if "starts_at" in changes:
        event.due_at = event.starts_at
    if changes.keys() & {"starts_at", "time_zone", "repeat"}:
        event.series_start = None
    _settle(event)


def _tell_entrants(event: Tournament, changed: list[str], author: User | None) -> None:
    """A check-in was a yes to the old terms."""
    if changed and event.entries.people().playing().update(is_checked_in=False, has_new_terms=True):
        event.notices.create(kind=Notice.Kind.NEW_TERMS, author=author, changed=changed)


def plan_next(event: Tournament) -> None:
    """Put the next event of the series on the calendar, if this one belongs to a series."""
    if event.repeat:
        inherited = [*PLAN, "name_ru", "organiser", "convention_values", "clock_text", "series_start"]
        following = Tournament(previous=event, **{field: getattr(event, field) for field in inherited})
        move_on(following)
        following.save(force_insert=True)


def move_on(event: Tournament) -> None:
    """Give a tournament of a series the series' next date, and save nothing."""
    if event.starts_at:
        event.series_start = event.series_start or event.starts_at
        event.starts_at = event.due_at = schedule.next_start(
            event.series_start,
            days=event.repeat,
            zone=event.time_zone,
            after=max(event.starts_at, timezone.now()),
        )


def _copy_terms(event: Tournament, preset: Preset) -> None:
    event.preset = preset
    event.convention_values = preset.conventions.as_dict()
    event.clock_text = str(preset.offered_clocks[0])


def _check_rated(event: Tournament) -> None:
    if event.is_rated and event.preset and not event.preset.may_be_rated:
        raise Refused(_("This preset is only for casual games."), field="is_rated")


def _settle(event: Tournament) -> None:
    event.has_final = event.has_final and not event.is_knockout
    event.full_clean(exclude=["organiser", "due_at", "paused_at", "started_at", "finished_at"])
