"""Deals and moves."""

from dataclasses import replace
from datetime import timedelta

from django.utils.translation import gettext as _

from core.errors import Refused
from games.engine import Game, IllegalMove, InvalidMove, Move
from games.wording.refusals import explain

from . import events, snapshots
from .commands import MakeMove, SkipSummary, TakeHint
from .draft import Draft, LogKind
from .ending import finish, make_casual
from .errors import BadMove, Stale
from .reasons import CasualReason
from .state import SeatState


def make_move(draft: Draft, command: MakeMove) -> None:
    table, seat = draft.table, draft.own_seat(command.user_id)
    if command.seq != table.seq:
        raise Stale(_("The game had already moved on, so that move was not made."))
    if not table.is_playing:
        raise BadMove(_("No game is in play at this table."))
    if table.game.turn != seat.number:
        raise BadMove(_("It is not your turn."))
    mark_present(draft, seat)
    _stop_clock(draft, seat.number)
    try:
        advance(draft, Move.parse(command.move))
    except InvalidMove as error:
        raise BadMove(_("That is not a move.")) from error
    except IllegalMove as error:
        raise BadMove(explain(error)) from error


def mark_present(draft: Draft, seat: SeatState) -> None:
    """Give a seat back from the computer that stood in. The bank comes with a person's first arrival."""
    if seat.away_since or not seat.has_arrived:
        bank = seat.bank if seat.has_arrived else draft.table.clock.bank_time
        draft.set_seat(seat.number, has_arrived=True, away_since=None, bank=bank)
        draft.emit(events.PresenceChanged)


def _stop_clock(draft: Draft, number: int) -> None:
    table = draft.table
    turn_ended = table.time_control.turn_ends(table.waiting_since)
    if turn_ended and turn_ended < draft.now.healthy:
        overtime = draft.now.healthy - turn_ended
        draft.set_seat(number, bank=max(timedelta(), table.seats[number].bank - overtime))


def advance(draft: Draft, move: Move, *, is_stand_in: bool = False) -> None:
    game = draft.table.game.apply(move)
    _set_game(draft, game)
    draft.log(LogKind.MOVE, str(move), is_stand_in=is_stand_in)
    if game.sheet:
        declared = tuple(len(game.view(None).marriages_of(seat.number)) for seat in draft.table.seats)
        draft.emit(events.DealScored, outcome=game.sheet[-1], marriages=declared)
    if game.ending:
        finish(draft)


def deal_next(draft: Draft) -> None:
    table, before = draft.table, draft.table.game
    redeals = table.redeals + 1 if before.deals and not before.sheet else 0
    layout = table.shuffle.layout(before.standing, redeals)
    _set_game(draft, Game.resume(before.standing, table.conventions).deal(layout))
    draft.set(redeals=redeals)
    draft.log(LogKind.DEAL, snapshots.layout_text(layout))


def skip_summary(draft: Draft, command: SkipSummary) -> None:
    """Deal at once, for a person who has the table to themselves."""
    table, seat = draft.table, draft.own_seat(command.user_id)
    if table.seq == command.seq and table.is_playing and not table.on_turn and table.people == [seat]:
        deal_next(draft)


def take_hint(draft: Draft, command: TakeHint) -> None:
    table, seat = draft.table, draft.own_seat(command.user_id)
    if not (table.policy.allows_hints and table.is_solo):
        raise Refused(_("Hints are only for games against computer players."))
    if not table.may_hint:
        raise Refused(_("A rated game allows hints only in its first deal."))
    if table.on_turn != seat:
        raise Refused(_("It is not your turn."))
    if table.seq != command.seq:
        raise Stale(_("The game has moved on. Ask again."))
    make_casual(draft, CasualReason.HINT)


def end_after_this_deal(draft: Draft) -> None:
    table = draft.table
    if table.is_playing and table.game.standing.deal < table.conventions.rules.last_deal:
        conventions = replace(table.conventions, deal_limit=table.game.standing.deal)
        snapshot = snapshots.dump(replace(table.game, conventions=conventions))
        draft.set(convention_values=snapshots.conventions_text(conventions), snapshot=snapshot)


def _set_game(draft: Draft, game: Game) -> None:
    draft.set(snapshot=snapshots.keep(game, instead_of=draft.table.snapshot))
    if game.in_play:
        draft.emit(events.TurnStarted)
