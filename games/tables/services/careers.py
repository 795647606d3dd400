"""A person's careers, with the deals of their unfinished games counted in."""

from dataclasses import asdict

from accounts.models import User
from games.tables.models import Status, Table
from games.tables.models.statistics import statistics_of
from games.tables.services.ratings import pool_of
from ratings.models import Career


def careers_so_far(user: User) -> dict[str, Career]:
    """By pool, and only for reading: a game is added to the stored career when it ends.

    A sealed table is left out, since its figures would give its cards away.
    """
    careers = Career.objects.of(user)
    tables = Table.objects.filter(status=Status.PLAYING, is_sealed=False, seats__user=user)
    for table in tables.with_roster().prefetch_related("scored_deals"):
        [seat] = [seat for seat in table.roster if seat.user_id == user.pk]
        career = careers[pool_of(table.state)]
        for name, count in asdict(statistics_of(list(table.scored_deals.all()), seat.index)).items():
            setattr(career, name, getattr(career, name) + count)
    return careers
