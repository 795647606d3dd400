"""Quick match: people of near rating are seated together, and "near" widens as they wait."""

import random
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block, User
from core.errors import Refused
from core.realtime import groups
from games.lobby import standing_by
from games.lobby.models import Seeker
from games.tables.domain.combinations import usual_size
from games.tables.domain.purposes import Purpose
from games.tables.models import Preset, Table
from games.tables.models.terms import Terms
from games.tables.services.ratings import pool_for
from games.tables.services.seating import check_room, seat_together, terms_for
from ratings.services import rating_of

NEAR = 100
WIDENING_PER_SECOND = 20
MOST_CANDIDATES = 20
# A waiting page is asked this often whether it is still there. One that is silent is not matched.
ASK_EVERY = timedelta(seconds=2)
GONE_AFTER = timedelta(seconds=5)


@transaction.atomic
def seek(*, user: User, preset: Preset) -> None:
    """Join the queue, unless a match is waiting. Nobody is matched before `keep_seeking`."""
    preset = _lock_queue(preset.pk)
    if unseen_match(user.pk):
        return
    if preset.is_retired or preset.min_stake:
        raise Refused(_("That preset is no longer offered. Choose another."))
    check_room(user)
    if not _present(preset=preset, user=user).exists():
        rating = rating_of(user.pk, pool_for(preset.conventions)).value
        Seeker(user=user, preset=preset, rating=rating, seen_at=timezone.now() - GONE_AFTER).save()
        standing_by.call_to_queue(seeker=user, preset=preset)


def keep_seeking(*, user_id: int | None) -> Seeker | None:
    """Note that a waiting page is still open. None if its reader is no longer in the queue."""
    own = Seeker.objects.filter(user=user_id or 0, preset__is_retired=False, preset__min_stake=0)
    own.update(seen_at=timezone.now())
    return own.first()


def step_aside(*, user_id: int | None) -> None:
    """A waiting page has closed. Its reader keeps their place, in case it reconnects or there is another."""
    Seeker.objects.filter(user=user_id or 0).update(seen_at=timezone.now() - GONE_AFTER)


@transaction.atomic
def stop_seeking(*, user: User) -> Table | None:
    """Leave the queue. A match that was made meanwhile stands, and is returned."""
    Seeker.objects.filter(user=user).delete()
    standing_by.end_calls_to_queue(user)
    return unseen_match(user.pk)


def unseen_match(user_id: int | None) -> Table | None:
    """A table at which this person was seated by a quick match, and has yet to appear."""
    waiting = Table.objects.live().filter(
        purpose=Purpose.ORDINARY, seats__user=user_id or 0, seats__has_arrived=False
    )
    return waiting.first()


def match_seekers() -> None:
    """Seat whoever can be seated. Safe to call from any number of workers at once."""
    for preset_id in set(_present().values_list("preset", flat=True)):
        while _seat_one_table(preset_id):
            pass


def _lock_queue(preset_id: int) -> Preset:
    return Preset.objects.select_for_update(no_key=True).get(pk=preset_id)


def _present(**filters: object) -> QuerySet[Seeker]:
    return Seeker.objects.filter(seen_at__gt=timezone.now() - GONE_AFTER, **filters)


@transaction.atomic
def _seat_one_table(preset_id: int) -> bool:
    preset = _lock_queue(preset_id)
    size = usual_size(preset.conventions)
    locked = _present(preset=preset).select_for_update(of=["self"])
    queue = list(locked.select_related("user").order_by("since"))
    parties = (_party_around(seeker, queue, size) for seeker in queue)
    party = next((each for each in parties if len(each) == size), None)
    if party is None or preset.is_retired or preset.min_stake:
        return False
    users = [each.user for each in random.sample(party, size)]
    terms = terms_for(users, Terms.of_preset(preset, is_rated=True, is_public=True))
    table = seat_together(users=users, terms=terms)
    Seeker.objects.filter(user__in=users).delete()
    standing_by.end_calls_to_queue(*users)
    transaction.on_commit(lambda: _tell(users, table), robust=True)
    return True


def _tell(users: list[User], table: Table) -> None:
    for user in users:
        groups.send(groups.person_group(user.pk), type="match.made", table_id=table.id)


def _party_around(seeker: Seeker, queue: list[Seeker], size: int) -> list[Seeker]:
    reach = NEAR + WIDENING_PER_SECOND * (timezone.now() - seeker.since).total_seconds()
    near = sorted(
        (other for other in queue if abs(other.rating - seeker.rating) <= reach),
        key=lambda other: (other != seeker, abs(other.rating - seeker.rating), other.since),
    )
    party: list[Seeker] = []
    for other in near[:MOST_CANDIDATES] if len(near) >= size else ():
        if len(party) < size and _may_join(other, party):
            party.append(other)
    return party


def _may_join(seeker: Seeker, party: list[Seeker]) -> bool:
    if Block.objects.between(seeker.pk, [each.pk for each in party]).exists():
        return False
    try:
        check_room(seeker.user)
    except Refused:
        return False
    return True
