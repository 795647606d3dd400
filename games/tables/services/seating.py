"""Opening a table, sitting down and getting up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.bots import Level
from games.engine import Conventions
from games.tables.errors import Refused
from games.tables.models import Seat, Status, Table
from games.tables.services.changes import lock, own_seat, save
from games.tables.services.ending import call_off, give_up_seat
from games.tables.services.play import deal_next

ME = "me"
OPEN = "open"
MAX_LIVE_TABLES = 50


@dataclass(frozen=True, kw_only=True)
class Terms:
    conventions: Conventions = field(default_factory=Conventions)
    turn_time: timedelta | None = timedelta(seconds=30)
    bank_time: timedelta = timedelta(minutes=2)


@transaction.atomic
def open_table(*, host: User, seats: Sequence[str], terms: Terms) -> Table:
    """Each of `seats` is ME, OPEN or a computer player's level. A full table starts at once."""
    table = Table.objects.create(
        host=host,
        convention_values=terms.conventions.as_dict(),
        turn_time=terms.turn_time,
        bank_time=terms.bank_time,
        due_at=timezone.now(),
    )
    table.roster = Seat.objects.bulk_create(
        Seat(table=table, index=index, bot="" if who in (ME, OPEN) else Level(who), bot_number=index)
        for index, who in enumerate(seats)
    )
    _sit(table, table.roster[seats.index(ME)], host)
    save(table)
    return table


@transaction.atomic
def take_seat(*, table_id: str, user: User) -> Table:
    """Asking twice, from two tabs say, gives one seat."""
    table = lock(table_id)
    if not table.seat_of(user.pk):
        if table.status != Status.WAITING:
            raise Refused(_("This table has no open seat."))
        _sit(table, table.open_seats[0], user)
        save(table)
    return table


@transaction.atomic
def fill_with_computers(*, table_id: str, user_id: int | None, level: Level) -> None:
    table = lock(table_id)
    if table.status != Status.WAITING:
        raise Refused(_("This table has no open seat."))
    if own_seat(table, user_id).user_id != table.host_id:
        raise Refused(_("Only the host may seat computer players."))
    for seat in table.open_seats:
        seat.bot = level
        seat.save(update_fields=["bot"])
    _start(table)
    save(table)


@transaction.atomic
def leave_table(*, table_id: str, user_id: int | None) -> None:
    table = lock(table_id)
    seat = own_seat(table, user_id)
    if table.status == Status.WAITING:
        _get_up(table, seat)
    elif table.status == Status.PLAYING:
        give_up_seat(table, seat)
    save(table)


@transaction.atomic
def rematch(*, table_id: str, user: User) -> Table:
    """The first to ask opens a like table, with the seats moved on by one; the others join it."""
    table = lock(table_id)
    mine = own_seat(table, user.pk)
    if table.status != Status.FINISHED:
        raise Refused(_("A rematch needs a finished game."))
    if table.rematch_id and lock(table.rematch_id).status in (Status.WAITING, Status.PLAYING):
        return take_seat(table_id=table.rematch_id, user=user)
    seats = [ME if seat == mine else seat.bot or OPEN for seat in table.roster]
    terms = Terms(conventions=table.conventions, turn_time=table.turn_time, bank_time=table.bank_time)
    table.rematch = open_table(host=user, seats=[*seats[1:], seats[0]], terms=terms)
    save(table)
    return table.rematch


def _sit(table: Table, seat: Seat, user: User) -> None:
    if Table.objects.live().seating(user).count() >= MAX_LIVE_TABLES:
        message = _("You are already at %(count)d tables. Finish or leave one of them first.")
        raise Refused(message % {"count": MAX_LIVE_TABLES})
    seat.user, seat.bank = user, table.bank_time
    seat.save(update_fields=["user", "bank"])
    table.waiting_since = timezone.now()
    if not table.open_seats:
        _start(table)


def _get_up(table: Table, seat: Seat) -> None:
    seat.user = None
    seat.save(update_fields=["user"])
    if not table.people:
        call_off(table)
    elif not table.seat_of(table.host_id):
        table.host = table.people[0].user


def _start(table: Table) -> None:
    table.status = Status.PLAYING
    if len(table.people) == 1:
        table.turn_time = None
    deal_next(table)
