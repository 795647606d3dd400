"""Opening a table, sitting down and getting up."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import clubs
from accounts.events import GuestRenamed, PlayerBlocked
from accounts.guests import NeedsAccount
from accounts.models import Block, User
from core.errors import Refused
from core.events import after_commit
from core.limits import Limit
from games.bots import Level
from games.tables.domain.combinations import usual_size
from games.tables.domain.commands import Decline, FillWithComputers, Leave, SayReady, Sit, StopWaitingFor
from games.tables.domain.decisions import Decision, decide
from games.tables.domain.errors import NotSeated
from games.tables.domain.events import GameStarted, SeatTaken
from games.tables.domain.purposes import Purpose
from games.tables.domain.reasons import CasualReason
from games.tables.domain.state import TableState
from games.tables.models import Health, Preset, Seat, Status, Table
from games.tables.models.access import check_club
from games.tables.models.leavers import wait_before_rated
from games.tables.models.terms import ME, OPEN, RESERVED, Terms, is_still_offered, unreserved
from games.tables.services import ratings, rows, stakes
from games.tables.services.invitations import invite, invite_again, invitee_named
from games.tables.services.preferences import with_preferences
from games.tables.services.seed_commitments import committed_secret
from games.tables.services.store import commit, execute

MAX_LIVE_TABLES = 50
NEW_TABLES = Limit("new-tables", count=120, seconds=60 * 60)


@transaction.atomic
def open_table(
    *,
    host: User,
    seats: Sequence[str],
    terms: Terms,
    word: str = "",
    token: str = "",
    in_browser: bool = False,
) -> Table:
    """Each of `seats` is ME, OPEN, a computer player's level, or "@NAME" for somebody to invite.

    `word` is the host's client seed, and `token` stands for the secret whose commitment they have seen.
    """
    if terms.club_id and not clubs.is_member(host.pk, terms.club_id):
        raise Refused(_("Only a member may open a table in this club."))
    NEW_TABLES.spend(host.pk)
    table_id = _lay_table(terms, ["" if who in (ME, OPEN) else Level(who) for who in unreserved(seats)], host)
    _use_committed_secret(table_id, token)
    _sit(table_id, host, word=word, number=seats.index(ME), in_browser=in_browser)
    invitees = {number: invitee_named(who) for number, who in enumerate(seats) if who.startswith(RESERVED)}
    if len(set(invitees.values())) < len(invitees):
        raise Refused(_("A player can be invited to one seat only."), field="seats")
    for number, invitee in invitees.items():
        invite(table_id=table_id, user=host, invitee=invitee, number=number)
    return Table.objects.get(pk=table_id)


@transaction.atomic
def seat_together(*, users: Sequence[User], terms: Terms) -> Table:
    """Start a table, with no host, for people whom the portal has brought together."""
    table_id = _lay_table(terms, [""] * len(users))
    for user in users:
        _sit(table_id, user, has_arrived=False)
    return Table.objects.get(pk=table_id)


@transaction.atomic
def start_daily_table(
    *, user: User, bots: Sequence[str], terms: Terms, secret: str, owner_path: str, in_browser: bool
) -> Table:
    """Deal the cards of `secret` to one person, whose seat is the one that `bots` leaves empty."""
    NEW_TABLES.spend(user.pk)
    table = draft_table(terms, bots, user)
    table.purpose, table.owner_path, table.is_sealed, table.secret = Purpose.DAILY, owner_path, True, secret
    _sit(_store(table), user, in_browser=in_browser)
    return Table.objects.get(pk=table.pk)


def play_computers(*, user: User, preset: Preset, level: Level, word: str = "", token: str = "") -> Table:
    terms = terms_for([user], Terms.of_preset(preset, is_rated=True))
    seats = [ME, *[level] * (usual_size(terms.conventions) - 1)]
    return open_table(host=user, seats=seats, terms=terms, word=word, token=token, in_browser=True)


@transaction.atomic
def take_seat(*, table_id: str, user: User, word: str = "", in_browser: bool = False) -> Table:
    _sit(table_id, user, word=word, in_browser=in_browser)
    return Table.objects.get(pk=table_id)


@transaction.atomic
def say_ready(*, table_id: str, user_id: int | None) -> None:
    table, now = rows.lock(table_id)
    commit_seating([(table, decide(table, SayReady(user_id), now))])


def stop_waiting_for(*, table_id: str, user_id: int | None, username: str) -> None:
    execute(table_id, StopWaitingFor(user_id, username))


@transaction.atomic
def fill_with_computers(*, table_id: str, user_id: int | None, level: Level) -> None:
    table, now = rows.lock(table_id)
    commit_seating([(table, decide(table, FillWithComputers(user_id, level), now))])


def leave_table(*, table_id: str, user_id: int | None) -> TableState:
    return execute(table_id, Leave(user_id))


@transaction.atomic
def rematch(*, table_id: str, user: User, word: str = "", token: str = "", in_browser: bool = False) -> Table:
    """The first to ask opens a like table, with the seats moved on by one, and so invites the others."""
    table, _now = rows.lock(table_id)
    if (mine := table.seat_of(user.pk)) is None:
        raise NotSeated(_("You are not seated at this table."))
    if table.status != Status.FINISHED or not table.policy.allows_rematch:
        raise Refused(_("A rematch needs a finished game outside a tournament."))
    if table.rematch_id and rows.lock(table.rematch_id)[0].is_live:
        return take_seat(table_id=table.rematch_id, user=user, word=word, in_browser=in_browser)
    moved_on = (*table.seats[1:], table.seats[0])
    seats = [ME if seat == mine else seat.bot or OPEN for seat in moved_on]
    stored = Table.objects.get(pk=table_id)
    terms = Terms.of_table(stored)
    if stored.preset and not is_still_offered(terms, stored.preset, seats):
        raise Refused(_("The terms of this game are no longer offered. Open a new table instead."))
    new = open_table(host=user, seats=seats, terms=terms, word=word, token=token, in_browser=in_browser)
    stayed = {
        number: seat.user_id for number, seat in enumerate(moved_on) if seat != mine and not seat.left_at
    }
    invite_again(table_id=new.id, user=user, seats=stayed)
    commit(table, Decision(table._replace(rematch_id=new.id), [], []))
    return new


def part_blocked(event: PlayerBlocked) -> None:
    """After a block, the two wait at no table together. Its host stays, and else whoever blocked gets up."""
    shared = Table.objects.filter(status=Status.WAITING)
    for user in (event.owner, event.blocked):
        shared = shared.filter(pk__in=Seat.objects.filter(Q(user=user) | Q(invitee=user)).values("table"))
    # All are locked before the first refund, since a table's lock always comes before an account's.
    for table, now in list(map(rows.lock, shared.order_by("pk").values_list("pk", flat=True))):
        leaver = event.blocked if table.host_id == event.owner.pk else event.owner
        if invited := table.seat_reserved_for(event.owner.pk) or table.seat_reserved_for(event.blocked.pk):
            commit(table, decide(table, Decline(invited.invitee_id, is_silent=True), now))
        elif table.status == Status.WAITING and table.seat_of(leaver.pk):
            commit(table, decide(table, Leave(leaver.pk), now))


def terms_for(users: Sequence[User], terms: Terms) -> Terms:
    """Rated terms become casual, with the reason, if one of these people may not play a rated game."""
    reason = next(filter(None, map(why_unrated, users)), "") if terms.is_rated else ""
    return replace(terms, is_rated=False, casual_reason=reason) if reason else terms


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
        raise NeedsAccount(
            _("Rated games are for registered players. Signing up takes a moment."), field="rated"
        )
    if minutes := ceil(wait_before_rated(user.pk).total_seconds() / 60):
        message = ngettext(
            "You have left several games, so your next rated game must wait %d minute.",
            "You have left several games, so your next rated game must wait %d minutes.",
            minutes,
        )
        raise Refused(message % minutes, field="rated")


def _lay_table(terms: Terms, bots: Sequence[str], host: User | None = None) -> str:
    return _store(draft_table(terms, bots, host))


def _store(table: Table) -> str:
    table.save(force_insert=True)
    Seat.objects.bulk_create(table.roster)
    return table.id


def draft_table(terms: Terms, bots: Sequence[str], host: User | None = None) -> Table:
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
        casual_reason=terms.casual_reason,
        is_public=terms.is_public,
        club_id=terms.club_id,
        due_at=timezone.now(),
    )
    table.roster = [
        Seat(table=table, index=index, bot=bot, bot_number=index) for index, bot in enumerate(bots)
    ]
    return table


def _use_committed_secret(table_id: str, token: str) -> None:
    """A secret is used only once: after its first game, everyone knows it."""
    restored_at = Health.objects.values_list("restored_at", flat=True).first()
    if secret := committed_secret(token, not_before=restored_at):
        with suppress(IntegrityError), transaction.atomic():
            Table.objects.filter(pk=table_id).update(secret=secret)


def _sit(table_id: str, user: User, **how: Any) -> None:
    """Every way to an ordinary table leads through these checks."""
    table, now = rows.lock(table_id)
    command = Sit(user.pk, user.username, **how)
    if table.seat_of(user.pk):
        if table.status == Status.WAITING:
            commit_seating([(table, decide(table, command, now))])
        return
    check_club(table, user.pk)
    decision = decide(table, command, now)
    if Block.objects.between(user.pk, table.expected_ids).exists():
        raise Refused(_("A block keeps you and a player at this table apart. Choose another table."))
    check_room(user)
    if table.is_rated:
        _check_rated(user)
    stakes.hold(table, user)
    commit_seating([(table, decision)])


def commit_seating(changes: Sequence[tuple[TableState, Decision]]) -> None:
    """Store tables whose seats have changed, with their players' ratings, in a few queries for all."""
    tables = ratings.with_ratings([decision.table for _before, decision in changes])
    if any(isinstance(event, GameStarted) for _before, decision in changes for event in decision.events):
        tables = with_preferences(ratings.within_daily_limit(tables))
    for (before, decision), table in zip(changes, tables, strict=True):
        commit(before, decision._replace(table=table))


@after_commit
def show_new_name(event: GuestRenamed) -> None:
    """A state is read with its players' names, so it only needs a new revision."""
    for table_id in Table.objects.live().seating(event.guest).order_by("pk").values_list("pk", flat=True):
        with transaction.atomic():
            table, _now = rows.lock(table_id)
            commit(table, Decision(table._replace(revision=table.revision + 1), [], [SeatTaken(table)]))
