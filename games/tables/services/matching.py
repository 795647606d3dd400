"""Quick match: people of near rating are seated together, and "near" widens as they wait."""

import random
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block, User
from games.tables.combinations import usual_size
from games.tables.errors import Refused
from games.tables.models import Preset, Seeker, Table
from games.tables.services.rating import pool_for
from games.tables.services.seating import check_room, may_play_rated, seat_together
from games.tables.terms import Terms
from ratings.services import rating_of

NEAR = 100
WIDENING_PER_SECOND = 20
MOST_CANDIDATES = 20
# A waiting page asks every two seconds; one that has stopped asking has been closed.
GONE_AFTER = timedelta(seconds=8)
OFFER_COMPUTERS_AFTER = timedelta(seconds=10)


@transaction.atomic
def seek(*, user: User, preset: Preset) -> Seeker:
    """Join the queue, or stay in it. The seeker has a table once a match is made."""
    _lock_queue(preset)
    now = timezone.now()
    seeker = Seeker.objects.select_for_update().filter(user=user).first()
    if seeker and _has_match(seeker):
        return seeker
    if preset.is_retired or preset.min_stake:
        raise Refused(_("That preset is no longer offered. Choose another."))
    if seeker is None or not _is_waiting(seeker, preset):
        check_room(user)
        seeker = Seeker(
            user=user, preset=preset, rating=rating_of(user.pk, pool_for(preset.conventions)).value
        )
    seeker.seen_at = now
    seeker.save()
    _match(seeker)
    return seeker


@transaction.atomic
def stop_seeking(*, user: User) -> Table | None:
    """Leave the queue. A match that was made meanwhile stands, and is returned."""
    seeker = Seeker.objects.select_for_update().filter(user=user).first()
    if seeker is None:
        return None
    table = seeker.table if _has_match(seeker) else None
    seeker.delete()
    return table


def _lock_queue(preset: Preset) -> None:
    Preset.objects.select_for_update().get(pk=preset.pk)


def _has_match(seeker: Seeker) -> bool:
    """A page that closed before it heard of its match leaves a row behind, which outlives the game."""
    return (
        bool(seeker.table_id)
        and Table.objects.live().seating(seeker.user).filter(pk=seeker.table_id).exists()
    )


def _is_waiting(seeker: Seeker, preset: Preset) -> bool:
    return (
        not seeker.table_id and seeker.preset_id == preset.pk and seeker.seen_at > timezone.now() - GONE_AFTER
    )


def _match(seeker: Seeker) -> None:
    preset, now = seeker.preset, seeker.seen_at
    waiting = preset.seekers.filter(table=None, seen_at__gt=now - GONE_AFTER).exclude(pk=seeker.pk)
    reach = NEAR + WIDENING_PER_SECOND * (now - seeker.since).total_seconds()
    near = waiting.filter(rating__range=(seeker.rating - reach, seeker.rating + reach))
    others = sorted(
        near.select_for_update(of=["self"]).select_related("user"),
        key=lambda other: (abs(other.rating - seeker.rating), other.since),
    )
    size = usual_size(preset.conventions)
    party = [seeker]
    for other in others[:MOST_CANDIDATES]:
        if len(party) < size and _may_join(other, party):
            party.append(other)
    if len(party) < size:
        return
    users = [each.user for each in random.sample(party, size)]
    terms = Terms.of_preset(preset, is_rated=all(map(may_play_rated, users)), is_public=True)
    seeker.table = seat_together(users=users, terms=terms)
    Seeker.objects.filter(pk__in=[each.pk for each in party]).update(table=seeker.table)


def _may_join(seeker: Seeker, party: list[Seeker]) -> bool:
    if Block.objects.between(seeker.pk, [each.pk for each in party]).exists():
        return False
    try:
        check_room(seeker.user)
    except Refused:
        return False
    return True
