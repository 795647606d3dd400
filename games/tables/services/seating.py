"""Opening a table, sitting down and getting up."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from math import ceil

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.limits import Limit
from accounts.models import Block, User
from games.bots import Level
from games.engine.shuffle import WORD
from games.tables.combinations import usual_size
from games.tables.errors import Refused
from games.tables.leavers import wait_before_rated
from games.tables.models import LIVE, CasualReason, Preset, Pulse, Seat, Status, Table
from games.tables.promises import promised_secret
from games.tables.services import stakes
from games.tables.services.changes import lock, own_seat, save
from games.tables.services.ending import call_off, give_up_seat
from games.tables.services.play import deal_next
from games.tables.services.rating import note_rating, settle_counting
from games.tables.terms import ME, OPEN, Terms, is_still_offered

MAX_LIVE_TABLES = 50
NEW_TABLES = Limit("new-tables", count=120, seconds=60 * 60)


@transaction.atomic
def open_table(
    *,
    host: User,
    seats: Sequence[str],
    terms: Terms,
    word: str = "",
    promise: str = "",
    casual_reason: str = "",
) -> Table:
    """Each of `seats` is ME, OPEN or a computer player's level. A full table starts at once.

    `word` is the host's share in the shuffle, and `promise` the token of the secret that they were promised.
    """
    NEW_TABLES.spend(host.pk)
    table = _lay_table(terms, ["" if who in (ME, OPEN) else Level(who) for who in seats], host)
    table.casual_reason = casual_reason
    _keep_promise(table, promise)
    _sit(table, table.roster[seats.index(ME)], host, word)
    save(table, in_lobby=True)
    return table


@transaction.atomic
def seat_together(*, users: Sequence[User], terms: Terms, casual_reason: str = "") -> Table:
    """Start a table, with no host, for people whom the portal has brought together."""
    table = _lay_table(terms, [""] * len(users), host=None)
    table.casual_reason = casual_reason
    for seat, user in zip(table.roster, users, strict=True):
        seat.has_arrived = False
        _sit(table, seat, user)
    save(table, in_lobby=True)
    return table


@transaction.atomic
def play_computers(
    *, user: User, preset: Preset, level: Level, rated: bool = True, word: str = "", promise: str = ""
) -> Table:
    reason = why_unrated(user) if rated and preset.may_be_rated else ""
    terms = Terms.of_preset(preset, is_rated=rated and not reason)
    seats = [ME, *[level] * (usual_size(terms.conventions) - 1)]
    return open_table(host=user, seats=seats, terms=terms, word=word, promise=promise, casual_reason=reason)


@transaction.atomic
def take_seat(*, table_id: str, user: User, word: str = "") -> Table:
    """Asking twice, from two tabs say, gives one seat."""
    table = lock(table_id)
    if not table.seat_of(user.pk):
        if table.status != Status.WAITING:
            raise Refused(_("This table has no open seat."))
        _sit(table, table.open_seats[0], user, word)
        save(table, in_lobby=True)
    return table


@transaction.atomic
def fill_with_computers(*, table_id: str, user_id: int | None, level: Level) -> None:
    """A rated table stays rated only for a host who is alone at it."""
    table = lock(table_id)
    if table.status != Status.WAITING:
        raise Refused(_("This table has no open seat."))
    if own_seat(table, user_id).user_id != table.host_id:
        raise Refused(_("Only the host may seat computer players."))
    if table.stake:
        raise Refused(_("There are no stakes at a table with computer players."))
    for seat in table.open_seats:
        seat.bot = level
        seat.save(update_fields=["bot"])
    if len(table.people) > 1:
        table.make_casual(CasualReason.COMPUTERS)
    _start(table)
    save(table, in_lobby=True)


@transaction.atomic
def leave_table(*, table_id: str, user_id: int | None) -> None:
    table = lock(table_id)
    seat = own_seat(table, user_id)
    if table.status == Status.WAITING:
        _get_up(table, seat)
    elif table.status == Status.PLAYING:
        give_up_seat(table, seat)
    save(table, in_lobby=True)


@transaction.atomic
def rematch(*, table_id: str, user: User, word: str = "", promise: str = "") -> Table:
    """The first to ask opens a like table, with the seats moved on by one; the others join it."""
    table = lock(table_id)
    mine = own_seat(table, user.pk)
    if table.status != Status.FINISHED or table.event_path:
        raise Refused(_("A rematch needs a finished game outside a tournament."))
    if table.rematch_id and lock(table.rematch_id).status in LIVE:
        return take_seat(table_id=table.rematch_id, user=user, word=word)
    seats = [ME if seat == mine else seat.bot or OPEN for seat in table.roster]
    seats = [*seats[1:], seats[0]]
    terms = Terms.of_table(table)
    if table.preset and not is_still_offered(terms, table.preset, seats):
        raise Refused(_("The terms of this game are no longer offered. Open a new table instead."))
    table.rematch = open_table(host=user, seats=seats, terms=terms, word=word, promise=promise)
    save(table)
    return table.rematch


def part_blocked(*, owner: User, blocked: User) -> None:
    """After a block, the two wait at no table together. Its host stays, and else whoever blocked gets up."""
    shared = Table.objects.filter(status=Status.WAITING).seating(owner).seating(blocked)
    for table_id in shared.values_list("pk", flat=True):
        with transaction.atomic():
            table = lock(table_id)
            seat = table.seat_of(blocked.pk if table.host_id == owner.pk else owner.pk)
            if seat and table.status == Status.WAITING:
                _get_up(table, seat)
                save(table, in_lobby=True)


def why_unrated(user: User) -> str:
    """The CasualReason for which this person cannot play a rated game now, if there is one."""
    if user.is_guest:
        return CasualReason.GUEST
    return CasualReason.LEAVER if wait_before_rated(user.pk) else ""


def check_room(user: User) -> None:
    if Table.objects.live().seating(user).count() >= MAX_LIVE_TABLES:
        message = _("You are already at %(count)d tables. Finish or leave one of them first.")
        raise Refused(message % {"count": MAX_LIVE_TABLES})


def _check_rated(user: User) -> None:
    if user.is_guest:
        raise Refused(_("Rated games are for registered players. Signing up takes a moment."), field="rated")
    if minutes := ceil(wait_before_rated(user.pk).total_seconds() / 60):
        message = ngettext(
            "You have left several games, so your next rated game must wait %d minute.",
            "You have left several games, so your next rated game must wait %d minutes.",
            minutes,
        )
        raise Refused(message % minutes, field="rated")


def _lay_table(terms: Terms, bots: Sequence[str], host: User | None) -> Table:
    table = draft_table(terms, bots, host)
    table.save(force_insert=True)
    Seat.objects.bulk_create(table.roster)
    return table


def draft_table(terms: Terms, bots: Sequence[str], host: User | None) -> Table:
    """A table and its seats, none of them saved."""
    table = Table(
        host=host,
        preset_id=terms.preset_id,
        convention_values=terms.conventions.as_dict(),
        size=len(bots),
        turn_seconds=terms.clock.turn,
        bank_seconds=terms.clock.bank,
        stake=terms.stake,
        payout=terms.payout,
        is_rated=terms.is_rated,
        is_public=terms.is_public,
        due_at=timezone.now(),
    )
    table.roster = [
        Seat(table=table, index=index, bot=bot, bot_number=index) for index, bot in enumerate(bots)
    ]
    return table


def _keep_promise(table: Table, promise: str) -> None:
    """A secret is used only once: after its first game, everyone knows it."""
    restored_at = Pulse.objects.values_list("restored_at", flat=True).first()
    if secret := promised_secret(promise, not_before=restored_at):
        with suppress(IntegrityError), transaction.atomic():
            Table.objects.filter(pk=table.pk).update(secret=secret)
            table.secret = secret


def _sit(table: Table, seat: Seat, user: User, word: str = "") -> None:
    if not WORD.fullmatch(word):
        raise Refused(_("A word for the shuffle has up to 32 Latin letters and digits."))
    if Block.objects.between(user.pk, [each.user_id for each in table.people]).exists():
        raise Refused(_("A block keeps you and a player at this table apart. Choose another table."))
    check_room(user)
    if table.is_rated:
        _check_rated(user)
    stakes.hold(table, user)
    seat.user, seat.word = user, word
    # The bank comes with the person, so the others wait only one move's time for a no-show.
    seat.bank = table.clock.bank_time if seat.has_arrived else timedelta()
    note_rating(table, seat)
    table.waiting_since = timezone.now()
    if not table.open_seats:
        _start(table)


def _get_up(table: Table, seat: Seat) -> None:
    stakes.refund(table, [seat])
    seat.user, seat.word = None, ""
    note_rating(table, seat)
    if not table.people:
        call_off(table)
    elif not table.seat_of(table.host_id):
        table.host = table.people[0].user


def _start(table: Table) -> None:
    table.status = Status.PLAYING
    table.has_clock = len(table.people) > 1
    settle_counting([table])
    for seat in table.roster:
        note_rating(table, seat)
    deal_next(table)
