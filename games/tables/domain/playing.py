"""Deals and moves."""

from dataclasses import replace
from datetime import timedelta

from django.utils.translation import gettext as _

from core.errors import Refused
from games.engine import Game, IllegalMove, InvalidMove, Move, premoves
from games.wording.refusals import explain

from . import events, snapshots
from .commands import Finish, MakeMove, TakeHint
from .draft import Draft, LogKind
from .ending import finish, make_casual
from .errors import BadMove, Stale
from .reasons import CasualReason
from .state import SeatState, TableState
from .wishes import claim_of, claim_text, claimed_leads, may_be_played_for


def make_move(draft: Draft, command: MakeMove) -> None:
    _take_turn(draft, command)
    try:
        advance(draft, parse_move(command.move))
    except IllegalMove as error:
        raise BadMove(explain(error)) from error


def finish_deal(draft: Draft, command: Finish) -> None:
    seat = _take_turn(draft, command)
    if not claim_of(draft.table):
        raise BadMove(_("You cannot be sure of all the remaining tricks."))
    take_the_rest(draft, seat)


def parse_move(text: str) -> Move:
    try:
        return Move.parse(text)
    except InvalidMove as error:
        raise BadMove(explain(error)) from error


def check_running(table: TableState) -> None:
    if not table.is_playing:
        raise BadMove(_("No game is in play at this table."))
    if table.paused_at:
        raise Refused(_("The game is paused."))


def _take_turn(draft: Draft, command: MakeMove | Finish) -> SeatState:
    seat = draft.own_seat(command.user_id)
    if command.seq != draft.table.seq:
        raise Stale(_("The game had already moved on, so that move was not made."))
    check_running(draft.table)
    if draft.table.game.turn != seat.number:
        raise BadMove(_("It is not your turn."))
    mark_active(draft, seat, in_browser=command.in_browser)
    _stop_clock(draft, seat.number)
    return seat


def mark_active(draft: Draft, seat: SeatState, *, in_browser: bool) -> None:
    """The person has chosen a move themselves."""
    mark_present(draft, seat)
    if seat.in_browser != in_browser or seat.missed_moves:
        draft.set_seat(seat.number, in_browser=in_browser, missed_moves=0)


def mark_present(draft: Draft, seat: SeatState) -> None:
    """Give a seat back from the computer that stood in. The bank comes with a person's first arrival."""
    if seat.away_since or not seat.has_arrived:
        bank = seat.bank if seat.has_arrived else draft.table.clock.bank_time
        draft.set_seat(seat.number, has_arrived=True, away_since=None, bank=bank)
        draft.emit(events.PresenceChanged)
    if seat.is_hidden:
        draft.set_seat(seat.number, is_hidden=False)
        draft.set(waiting_since=draft.table.paused_at or draft.now.wall)
        draft.emit(events.WaitChanged)


def _stop_clock(draft: Draft, number: int) -> None:
    table = draft.table
    turn_ended = table.time_control.turn_ends(table.waiting_since)
    if turn_ended and turn_ended < draft.now.healthy:
        overtime = draft.now.healthy - turn_ended
        draft.set_seat(number, bank=max(timedelta(), table.seats[number].bank - overtime))


def advance(draft: Draft, move: Move, *, is_stand_in: bool = False) -> None:
    _apply(draft, move, is_stand_in=is_stand_in)
    _play_out_claim(draft)


def take_the_rest(draft: Draft, seat: SeatState) -> None:
    draft.set_seat(seat.number, claim=claim_text(claim_of(draft.table)))
    _play_out_claim(draft)


def _play_out_claim(draft: Draft) -> None:
    """As ordinary moves. It stops at a program's turn, and goes on when the program has played."""
    if not any(seat.claim for seat in draft.table.seats):
        return
    while (seat := draft.table.on_turn) and (seat.claim or may_be_played_for(seat)):
        game = draft.table.game
        move = next(each for each in claimed_leads(seat) or game.legal_moves if each in game.legal_moves)
        _apply(draft, move, is_stand_in=seat.is_automatic and not (seat.bot or seat.claim))


def _apply(draft: Draft, move: Move, *, is_stand_in: bool) -> None:
    before = draft.table.game
    game = before.apply(move)
    _set_game(draft, game, move)
    for seat in draft.table.seats:
        if seat.premove and not _premove_stands(seat, before, game):
            draft.set_seat(seat.number, premove="")
    draft.log(LogKind.MOVE, str(move), is_stand_in=is_stand_in)
    if game.sheet:
        declared = tuple(len(game.view(None).marriages_of(seat.number)) for seat in draft.table.seats)
        draft.emit(events.DealScored, outcome=game.sheet[-1], marriages=declared)
    if game.ending:
        finish(draft)


def _premove_stands(seat: SeatState, before: Game, after: Game) -> bool:
    view = after.view(seat.number)
    means_the_same = premoves.meaning(view) == premoves.meaning(before.view(seat.number))
    return means_the_same and premoves.is_possible(view, Move.parse(seat.premove))


def deal_next(draft: Draft) -> None:
    table, before = draft.table, draft.table.game
    for seat in table.seats:
        if seat.claim:
            draft.set_seat(seat.number, claim="")
    redeals = table.redeals + 1 if before.deals and not before.sheet else 0
    layout = table.shuffle.layout(before.standing, redeals)
    _set_game(draft, Game.resume(before.standing, table.conventions).deal(layout))
    draft.set(redeals=redeals)
    draft.log(LogKind.DEAL, snapshots.layout_text(layout))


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


def _set_game(draft: Draft, game: Game, after: Move | None = None) -> None:
    draft.set(snapshot=snapshots.keep(game, instead_of=draft.table.snapshot, after=after))
    # A claim makes many moves, and only the turn after the last is anybody's concern.
    if game.in_play and not any(isinstance(event, events.TurnStarted) for event in draft.events):
        draft.emit(events.TurnStarted)
