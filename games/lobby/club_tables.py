"""A club's tables: its own terms, and the call to its members."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from django.db import transaction

from accounts import clubs
from accounts.events import ClubChanged
from accounts.friends import invitable_by
from accounts.models import Club, User
from accounts.notifications import Kind, withdraw
from core.events import emit
from core.limits import Limit, LimitExceeded
from games.lobby.models import ClubSetup, changes_from
from games.tables import services
from games.tables.domain.combinations import usual_size
from games.tables.domain.events import TableEvent
from games.tables.domain.state import Status
from games.tables.models import Preset, Table
from games.tables.models.terms import ME, OPEN, Terms
from games.tables.services.seating import terms_for

CALLS = Limit("club-calls", count=6, seconds=60 * 60)


def setup_of(club: Club, languages: Collection[str]) -> ClubSetup:
    """Its own, or else the preset that is offered first to a browser with these languages."""
    own = ClubSetup.objects.select_related("preset").filter(club=club).first()
    if own and own.is_offered:
        return own
    preset = Preset.objects.offered_to(languages)[0]
    return ClubSetup(club=club, preset=preset, seats=[ME, *[OPEN] * (usual_size(preset.conventions) - 1)])


@transaction.atomic
def set_terms(*, club: Club, user: User, preset: Preset, size: int, terms: Terms) -> None:
    """A stake is never among them: one tap must cost nothing."""
    clubs.check_leader(user, club.pk)
    values = {
        "preset": preset,
        "changes": changes_from(preset, terms.conventions),
        "seats": [ME, *[OPEN] * (size - 1)],
        "clock": str(terms.clock),
        "is_rated": terms.is_rated,
    }
    ClubSetup.objects.update_or_create(club=club, defaults=values)
    emit(ClubChanged(club.pk))


def start_game(*, host: User, setup: ClubSetup, word: str = "", token: str = "") -> Table:
    """Two who press at about the same time mean one game, so a like table that waits is given instead."""
    terms = terms_for([host], setup.terms)
    for table in Table.objects.with_open_seat().filter(club=setup.club, size=len(setup.seats), stake=0):
        if table.conventions == terms.conventions and table.clock == terms.clock:
            return table
    return open_club_table(
        club=setup.club, host=host, seats=setup.seats, terms=terms, word=word, token=token, in_browser=True
    )


@transaction.atomic
def open_club_table(
    *,
    club: Club,
    host: User,
    seats: Sequence[str],
    terms: Terms,
    word: str = "",
    token: str = "",
    in_browser: bool = False,
) -> Table:
    terms = replace(terms, club_id=club.pk, is_public=False)
    table = services.open_table(
        host=host, seats=seats, terms=terms, word=word, token=token, in_browser=in_browser
    )
    if OPEN in seats:
        _call_members(club, host, table)
    return table


def _call_members(club: Club, host: User, table: Table) -> None:
    """Beyond the limit a table still opens, and shows on the club's page."""
    with suppress(LimitExceeded):
        CALLS.spend(host.pk)
        called = invitable_by(host, club.members.user_ids() - set(table.state.expected_ids))
        path = table.get_absolute_url()
        clubs.tell(
            club, called, table.pk, kind=Kind.CLUB_GAME, path=path, table_key=table.pk, sender_id=host.pk
        )


def end_call(event: TableEvent) -> None:
    table = event.table
    if table.club_id and (table.status != Status.WAITING or table.is_full):
        withdraw(Kind.CLUB_GAME, table_key=table.id)
