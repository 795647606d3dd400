"""What the server does when nobody else does: it deals, moves for computers, and runs the clocks."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.bots import Level, choose_move, stand_in_move
from games.engine import Move
from games.tables import metrics, timing
from games.tables.models import CallOffReason, LeaveReason, Pulse, Seat, Status, Table
from games.tables.services.changes import lock, mark_present, own_seat, save
from games.tables.services.ending import call_off, give_up_seat, is_no_show
from games.tables.services.play import advance, deal_next

# The pulse beats twice a second. A longer silence than this is downtime.
LONGEST_BEAT = timedelta(seconds=3)


@transaction.atomic
def act_when_due(*, table_id: str, seq: int, thought: str = "") -> None:
    """Safe to call twice, late or early: it acts only on what is due now, and only if `seq` still holds.

    `thought` is the move that the hard player on turn has chosen.
    """
    table = lock(table_id)
    now = timezone.now()
    if table.seq != seq or table.due_at is None or (table.due_at > now and not thought):
        return
    if thought:
        advance(table, Move.parse(thought))
    elif table.status == Status.WAITING:
        if table.due_at > timing.clock_time():
            return
        call_off(table, CallOffReason.UNUSED)
    elif absent := _absent_too_long(table):
        give_up_seat(table, min(absent, key=lambda seat: seat.away_since or now), LeaveReason.AWAY)
    elif timing.wait_ends(table) <= (now if timing.is_pausing(table) else timing.clock_time()):
        _stop_waiting(table)
    elif timing.next_due(table) == table.due_at:
        return
    save(table)


def _absent_too_long(table: Table) -> list[Seat]:
    return [
        s for s in table.people if s.away_since and s.away_since + timing.AWAY_LIMIT <= timing.clock_time()
    ]


def _stop_waiting(table: Table) -> None:
    turn = table.game.turn
    if turn is None:
        deal_next(table)
        return
    seat = table.roster[turn]
    if not seat.is_automatic:
        if table.turn_time is None or is_no_show(table, seat):
            give_up_seat(table, seat, LeaveReason.IDLE)
            return
        seat.bank, seat.away_since = timedelta(), timezone.now()
        seat.save(update_fields=["bank", "away_since"])
    view = table.game.view(turn)
    if seat.bot:
        level = Level(seat.bot)
        if timing.is_thinking(table):
            level = Level.MEDIUM
            metrics.LATE_THOUGHTS.inc()
        advance(table, choose_move(view, level, secrets.randbits(32)))
    else:
        advance(table, stand_in_move(view), is_stand_in=True)


@transaction.atomic
def come_back(*, table_id: str, user_id: int | None) -> None:
    table = lock(table_id)
    seat = table.seat_of(user_id)
    if seat and table.status == Status.PLAYING and mark_present(table, seat):
        save(table)


@transaction.atomic
def skip_summary(*, table_id: str, user_id: int | None, seq: int) -> None:
    """Deal at once, for a person who has the table to themselves and has seen the summary at `seq`."""
    table = lock(table_id)
    seat = own_seat(table, user_id)
    is_at_summary = table.seq == seq and table.status == Status.PLAYING and table.game.turn is None
    if is_at_summary and table.people == [seat]:
        deal_next(table)
        save(table)


@transaction.atomic
def forgive_downtime(*, restarted: bool = False) -> bool:
    """Note that the portal is up, and give every clock back the time for which it was not, if any."""
    pulse, is_first = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": timezone.now()})
    now = timezone.now()
    gap = now - pulse.at
    if was_down := not is_first and (restarted or gap > LONGEST_BEAT):
        # Whoever locks several tables does so in the order of their ids, or two could wait for each other.
        list(Table.objects.live().order_by("pk").select_for_update().values_list("pk"))
        # What has moved since the last beat was not kept waiting for the whole gap.
        Table.objects.live().filter(waiting_since__gt=pulse.at).update(
            waiting_since=now, due_at=now + (F("due_at") - F("waiting_since")), revision=F("revision") + 1
        )
        Table.objects.live().filter(waiting_since__lte=pulse.at).update(
            waiting_since=F("waiting_since") + gap, due_at=F("due_at") + gap, revision=F("revision") + 1
        )
        Seat.objects.filter(table__status=Status.PLAYING, away_since__lte=pulse.at).update(
            away_since=F("away_since") + gap
        )
    pulse.at = now
    pulse.save()
    return was_down
