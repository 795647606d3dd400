"""A table as one reader may see it. Every card in it comes from the engine's `View`."""

from __future__ import annotations

from datetime import datetime

from pydantic import BaseModel, Field

from games import engine
from games.api.conventions import ConventionValues
from games.engine import Cards, Phase, View
from games.tables.domain.state import SeatState, TableState
from games.tables.domain.wishes import claim_of
from games.tables.models import Status


class Sitter(BaseModel):
    name: str | None = Field(description="Null for an open seat.")
    reserved_for: str | None = Field(description="The player who is invited to an empty seat.")
    bot: str | None = Field(description="A computer player's level.")
    away: bool
    left: bool
    bank: float = Field(description="Seconds in the time bank.")
    asked: bool = Field(description="Has asked for a pause or, during one, to go on.")

    @classmethod
    def of(cls, seat: SeatState) -> Sitter:
        player = seat.player
        return cls(
            name=player.name if player.bot or player.username else None,
            reserved_for=seat.username if seat.invitee_id else None,
            bot=player.bot or None,
            away=seat.away_since is not None,
            left=seat.left_at is not None,
            bank=seat.bank.total_seconds(),
            asked=seat.has_asked,
        )


class SeatCard(BaseModel):
    seat: int
    card: str


class Bid(BaseModel):
    seat: int
    amount: int | None = Field(description="Null for a pass.")


class Barrel(BaseModel):
    seat: int
    failed: int = Field(description="Attempts used.")


class Deal(BaseModel):
    number: int
    phase: Phase
    hundred: int = Field(description="The seat on the hundred.")
    resting: int | None = Field(description="The dealer who sits out, at a table of four.")
    golden: bool
    dark: bool
    auction: list[Bid] = Field(description="From the forced opening on.")
    bid: int = Field(description="The highest so far.")
    declarer: int | None
    contract: int | None
    talon: list[str] = Field(description="Empty unless the reader has seen it.")
    gifts: list[SeatCard] = Field(description="The cards that the reader gave or got, and who got each.")
    aside: list[str] = Field(description="The two cards that the reader laid aside, under `discard`.")
    trump: str | None = Field(description="S, C, D or H.")
    trick: list[SeatCard]
    last_trick: list[SeatCard]
    last_trick_winner: int | None
    tricks_taken: list[int]
    marriages: list[list[int]] = Field(description="The value of each that a seat has declared.")
    hand_sizes: list[int]
    redeal_hand: list[str] = Field(description="The hand that was shown to ask for a redeal.")

    @classmethod
    def of(cls, view: View) -> Deal:
        seats, last = range(view.standing.players), view.last_trick
        return cls(
            number=view.standing.deal,
            phase=view.phase,
            hundred=view.standing.hundred,
            resting=view.standing.resting,
            golden=view.is_golden,
            dark=view.is_dark,
            auction=[Bid(seat=seat, amount=amount) for seat, amount in view.auction.calls],
            bid=view.auction.bid,
            declarer=view.declarer,
            contract=view.contract,
            talon=_codes(view.talon),
            gifts=[SeatCard(seat=receiver, card=str(card)) for receiver, card in view.gifts],
            aside=_codes(view.aside),
            trump=view.trump.value if view.trump else None,
            trick=_plays(view.trick),
            last_trick=_plays(last) if last else [],
            last_trick_winner=last.winner if last else None,
            tricks_taken=[view.tricks_of(seat) for seat in seats],
            marriages=[[marriage.points for marriage in view.marriages_of(seat)] for seat in seats],
            hand_sizes=list(view.hand_sizes),
            redeal_hand=_codes(view.redeal_hand),
        )


class TableView(BaseModel):
    """A list with one item for each seat is in the order of the seats, from 0."""

    id: str
    status: Status
    seq: int = Field(description="Grows with every deal and move. Send it with a move, and as `after`.")
    seat: int | None = Field(description="The reader's seat; null for a spectator.")
    turn: int | None
    turn_ends_at: datetime | None = Field(description="When the seat on turn starts to spend its bank.")
    hand: list[str] = Field(examples=[["9S", "TC", "QH"]])
    legal: list[str] = Field(description="Empty unless it is the reader's turn.", examples=[["pass"]])
    can_finish: bool = Field(description="The reader is on lead, and sure to take every remaining trick.")
    paused: bool = Field(description="Meanwhile `turn` is null and `legal` is empty.")
    scores: list[int]
    places: list[int] | None = Field(description="From 1; null until the game is finished.")
    bolts: list[int]
    falls: list[int] = Field(description="Falls from the barrel, counted in threes.")
    concessions: list[int] = Field(description="Counted in threes.")
    conceded: list[bool] = Field(description="Whether a free first bomb or concession is spent.")
    barrel: Barrel | None
    deal: Deal | None = Field(description="Null until the first deal.")
    players: list[Sitter]
    conventions: ConventionValues
    stake: int
    rated: bool

    @classmethod
    def of(cls, state: TableState, user_id: int) -> TableView:
        view = state.view_for(user_id)
        # A view has the standing from before its deal, so it would never show the final scores.
        standing, own = state.game.standing, state.seat_of(user_id)
        # A game that was paused, left or called off stops in the middle of somebody's turn.
        turn = view.turn if view and state.is_running else None
        turn_ends = state.time_control.turn_ends(state.waiting_since) if turn is not None else None
        barrel = standing.barrel
        return cls(
            id=state.id,
            status=Status(state.status),
            seq=state.seq,
            seat=own.number if own else None,
            turn=turn,
            turn_ends_at=turn_ends,
            hand=_codes(view.hand) if view else [],
            legal=list(map(str, view.legal)) if view and state.is_running else [],
            can_finish=own is not None and turn == own.number and bool(claim_of(state)),
            paused=state.is_paused,
            scores=list(standing.scores),
            places=[seat.place for seat in state.seats if seat.place] or None,
            bolts=list(standing.bolts),
            falls=list(standing.falls),
            concessions=list(standing.concessions),
            conceded=list(standing.conceded),
            barrel=Barrel(seat=barrel.seat, failed=barrel.failed) if barrel else None,
            deal=Deal.of(view) if view else None,
            players=list(map(Sitter.of, state.seats)),
            conventions=state.conventions.as_dict(),
            stake=state.stake,
            rated=state.is_rated,
        )


def _codes(cards: Cards) -> list[str]:
    return list(map(str, cards))


def _plays(trick: engine.Trick) -> list[SeatCard]:
    return [SeatCard(seat=seat, card=str(card)) for seat, card in trick.plays]
