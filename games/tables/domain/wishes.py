"""The moves that the server makes without being sent them: premoves, forced cards and claims.

It never makes one unasked for a seat that a program plays, whose own move would then be stale.
"""

from functools import lru_cache

from games.bots.claims import winning_line
from games.engine import Card, Move, Phase, Verb

from . import snapshots
from .state import SeatState, TableState


def wished_move(table: TableState) -> Move | None:
    """The move that the person on turn has left to the server. It is their own, and no stand-in's."""
    seat, deal = table.on_turn, table.game.in_play
    if seat is None or deal is None or seat.is_automatic or not seat.in_browser:
        return None
    if seat.premove:
        return Move.parse(seat.premove)
    if deal.phase is Phase.PLAY and (len(deal.hand) == 1 or plays_forced_cards(table, seat)):
        first, *others = table.game.legal_moves
        return None if others else first
    return None


def plays_forced_cards(table: TableState, seat: SeatState) -> bool:
    return table.plays_forced_cards if seat.plays_forced_cards is None else seat.plays_forced_cards


def claim_of(table: TableState) -> tuple[Move, ...]:
    """The leads with which the seat on turn is sure to take the rest, if there are any."""
    deal = table.game.in_play if table.on_turn else None
    return _winning_leads(table.snapshot) if deal and deal.phase is Phase.PLAY and not deal.trick else ()


def claim_text(leads: tuple[Move, ...]) -> str:
    """As a seat stores it: the cards, with a quiet lead's in small letters."""
    return " ".join(lead.card.code.lower() if lead.verb is Verb.QUIET else lead.card.code for lead in leads)


def claimed_leads(seat: SeatState) -> list[Move]:
    return [(Move.quiet if code.islower() else Move.play)(Card.parse(code)) for code in seat.claim.split()]


def computer_claims(table: TableState) -> bool:
    """It does so to spare people the last tricks. A program would have to play its cards all the same."""
    seat = table.on_turn
    if not (seat and seat.bot) or table.policy.has_steady_bots:
        return False
    return all(map(may_be_played_for, table.seats)) and len(claim_of(table)) > 1


def may_be_played_for(seat: SeatState) -> bool:
    return seat.in_browser or seat.is_automatic


@lru_cache(maxsize=256)
def _winning_leads(snapshot: str) -> tuple[Move, ...]:
    game = snapshots.load(snapshot)
    line = winning_line(game.view(game.turn))
    return line.leads if line else ()
