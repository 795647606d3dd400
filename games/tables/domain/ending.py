"""The ways in which a game, or a person's part in it, ends; and in which it stops counting."""

from games.engine import final_places

from . import events, invitations
from .draft import Draft, LogKind
from .reasons import CallOffReason, CasualReason, LeaveReason
from .state import SeatState, Status, TableState


def finish(draft: Draft) -> None:
    draft.set(status=Status.FINISHED, finished_at=draft.now.wall)
    for seat in draft.table.people:
        if not seat.has_arrived:
            _mark_as_left(draft, seat, LeaveReason.NO_SHOW)
    scores = draft.table.game.scores
    for number, place in enumerate(final_places(scores, draft.table.leavers, winner=draft.table.game.winner)):
        draft.set_seat(number, score=scores[number], place=place)
    draft.emit(events.GameFinished)


def call_off(draft: Draft, reason: str = "") -> None:
    if draft.table.is_live:
        invitations.withdraw_all(draft)
        draft.log(LogKind.END)
        draft.set(status=Status.CANCELLED, call_off_reason=reason, finished_at=draft.now.wall)
        draft.emit(events.CalledOff)


def give_up_seat(draft: Draft, seat: SeatState, reason: str = "") -> None:
    """A computer plays on for the leaver, for as long as anyone is left to play with."""
    if is_no_show(draft.table, seat):
        call_off(draft, CallOffReason.NO_SHOW)
        return
    _mark_as_left(draft, seat, reason)
    table = draft.table
    if table.people or table.policy.plays_to_the_end:
        return
    if table.policy.is_all_or_nothing:
        call_off(draft)
    elif table.game.standing.deal == 1:
        call_off(draft, CallOffReason.DESERTED)
    else:
        draft.log(LogKind.END)
        finish(draft)


def is_no_show(table: TableState, seat: SeatState) -> bool:
    """Nobody answers for a quick match that they never saw. A tournament's entrants were told to come."""
    return not seat.has_arrived and not table.policy.plays_to_the_end


def make_casual(draft: Draft, reason: CasualReason) -> None:
    if draft.table.is_rated:
        draft.set(is_rated=False, casual_reason=reason)
        draft.emit(events.MadeCasual)


def unseal(draft: Draft) -> None:
    if draft.table.is_sealed:
        draft.set(is_sealed=False)
        draft.emit(events.Unsealed)


def after_restore(draft: Draft) -> None:
    table = draft.table
    if table.is_rated or table.stake or table.policy.always_counts:
        call_off(draft, CallOffReason.RESTORED)
    elif table.is_live:
        draft.set(may_count=False, casual_reason=CasualReason.RESTORED)


def _mark_as_left(draft: Draft, seat: SeatState, reason: str) -> None:
    draft.set_seat(seat.number, left_at=draft.now.wall, leave_reason=reason, away_since=None)
    draft.emit(events.PresenceChanged)
    draft.emit(events.SeatLeft, seat=seat, reason=reason)
