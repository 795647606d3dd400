"""Making an event, changing its plan, and carrying a series on."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import User
from games.tables.errors import Refused
from games.tables.models import Preset
from games.tournaments import schedule
from games.tournaments.models import Tournament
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


@transaction.atomic
def create(*, organiser: User, preset: Preset, **plan: Any) -> Tournament:
    """`plan` has fields that PLAN names. A value out of bounds raises ValidationError."""
    event = Tournament(organiser=organiser, preset=preset, **plan)
    _copy_terms(event, preset)
    _settle(event)
    NEW_EVENTS.spend(organiser.pk)
    save(event)
    return event


@transaction.atomic
def edit(*, tournament_id: str, preset: Preset, **plan: Any) -> Tournament:
    event = lock(tournament_id)
    if not event.is_coming:
        raise Refused(_("A tournament can be changed only before it starts."))
    if event.entries.people().exists():
        for field in ("fee", "is_rated"):
            if plan.get(field, getattr(event, field)) != getattr(event, field):
                raise Refused(_("People have already entered on these terms."), field=field)
    if plan.get("name", event.name) != event.name:
        event.name_ru = ""
    if preset != event.preset:
        _copy_terms(event, preset)
    for field, value in plan.items():
        setattr(event, field, value)
    _settle(event)
    save(event)
    return event


def plan_next(event: Tournament) -> None:
    """Put the next event of the series on the calendar, if this one belongs to a series."""
    if starts_at := next_start(event):
        inherited = [*PLAN, "name_ru", "organiser", "convention_values", "clock_text"]
        plan = {field: getattr(event, field) for field in inherited}
        Tournament.objects.create(**plan | {"starts_at": starts_at, "due_at": starts_at, "previous": event})


def next_start(event: Tournament) -> datetime | None:
    if not (event.repeat and event.starts_at):
        return None
    return schedule.next_start(event.starts_at, days=event.repeat, zone=event.time_zone, after=timezone.now())


def _copy_terms(event: Tournament, preset: Preset) -> None:
    event.preset = preset
    event.convention_values = preset.conventions.as_dict()
    event.clock_text = str(preset.offered_clocks[0])


def _settle(event: Tournament) -> None:
    if event.is_rated and event.preset and not event.preset.may_be_rated:
        raise Refused(_("This preset is only for casual games."), field="is_rated")
    event.has_final = event.has_final and not event.is_knockout
    event.due_at = event.starts_at
    event.full_clean(exclude=["organiser", "due_at", "paused_at", "started_at", "finished_at"])
