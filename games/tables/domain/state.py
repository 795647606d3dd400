"""A table at one moment, as a plain value.

It holds the snapshot and the secret, so it stays on the server: readers get `view_for`.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import models
from django.utils.translation import pgettext_lazy

from games.engine import Conventions, Game, PayoutMethod, Shuffle, View
from games.wording.players import Player
from ratings.skill import Shown

from . import snapshots
from .clock import Clock
from .purposes import POLICIES, Policy
from .time_controls import MISSED_MOVES_LIMIT, Live, Slow, TimeControl, Untimed


class Status(models.TextChoices):
    WAITING = "waiting", pgettext_lazy("table", "Waiting for players")
    PLAYING = "playing", pgettext_lazy("table", "In play")
    FINISHED = "finished", pgettext_lazy("table", "Finished")
    CANCELLED = "cancelled", pgettext_lazy("table", "Called off")


LIVE = (Status.WAITING, Status.PLAYING)


class Readiness(models.TextChoices):
    """Whether the first deal must wait for a seat. A program's, like a computer's, is always ready."""

    ALWAYS = "always"
    CALLED = "called"
    HERE = "here"


class SeatState(NamedTuple):
    """But for `username`, the sitter's or the invitee's, its fields are those of the model `Seat`."""

    id: int
    number: int
    username: str = ""
    user_id: int | None = None
    bot: str = ""
    bot_number: int = 0
    word: str = ""
    rating: int | None = None
    is_provisional: bool = False
    bank: timedelta = timedelta()
    has_arrived: bool = True
    away_since: datetime | None = None
    left_at: datetime | None = None
    leave_reason: str = ""
    score: int | None = None
    place: int | None = None
    rating_change: int | None = None
    readiness: str = Readiness.ALWAYS
    invitee_id: int | None = None
    invited_until: datetime | None = None
    speed: str = "normal"
    plays_forced_cards: bool | None = None
    in_browser: bool = False
    is_hidden: bool = False
    premove: str = ""
    claim: str = ""
    missed_moves: int = 0
    has_asked: bool = False

    @property
    def player(self) -> Player:
        return Player(self.username) if self.user_id else Player("", self.bot, self.bot_number)

    @property
    def shown_rating(self) -> str:
        """The rating that the player sat down with or, once this game has moved it, the new one."""
        return "" if self.rating is None else str(Shown(self.rating, self.is_provisional))

    @property
    def is_vacant(self) -> bool:
        return not (self.user_id or self.bot)

    @property
    def is_open(self) -> bool:
        return self.is_vacant and not self.invitee_id

    @property
    def is_automatic(self) -> bool:
        """A computer moves for this seat, for good or for now."""
        return bool(self.bot or self.left_at or self.away_since)

    @property
    def is_absent(self) -> bool:
        return self.away_since is not None or self.missed_moves >= MISSED_MOVES_LIMIT


class TableState(NamedTuple):
    """But for `seats`, its fields are those of the model `Table`."""

    seats: tuple[SeatState, ...]
    id: str
    status: str
    purpose: str
    owner_path: str
    host_id: int | None
    convention_values: str
    turn_seconds: int
    bank_seconds: int
    has_clock: bool
    stake: int
    payout: str
    is_rated: bool
    casual_reason: str
    may_count: bool
    is_public: bool
    is_sealed: bool
    secret: str
    snapshot: str
    redeals: int
    seq: int
    revision: int
    waiting_since: datetime
    due_at: datetime | None
    downtime: timedelta
    rematch_id: str | None
    finished_at: datetime | None
    call_off_reason: str
    paused_at: datetime | None
    club_id: str | None = None

    @property
    def policy(self) -> Policy:
        return POLICIES[self.purpose]

    @property
    def clock(self) -> Clock:
        return Clock(self.turn_seconds, self.bank_seconds)

    @property
    def time_control(self) -> TimeControl:
        if not self.has_clock:
            return Untimed()
        clock = self.clock
        return Slow(clock) if clock.is_slow else Live(clock)

    @property
    def is_friendly(self) -> bool:
        """Nothing is at stake and nobody is a stranger, so being away never costs the seat."""
        return self.policy.allows_pauses and not (
            self.is_public or self.is_rated or self.stake or self.is_solo
        )

    @property
    def may_become_a_club(self) -> bool:
        is_over = self.status == Status.FINISHED
        return is_over and self.policy.allows_rematch and not self.club_id and len(self.people) > 1

    @property
    def conventions(self) -> Conventions:
        return snapshots.conventions_from(self.convention_values)

    @property
    def payout_method(self) -> PayoutMethod:
        return PayoutMethod(self.payout)

    @property
    def shuffle(self) -> Shuffle:
        return Shuffle(self.secret, tuple(seat.word for seat in self.seats))

    @property
    def is_playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def is_running(self) -> bool:
        return self.is_playing and not self.paused_at

    @property
    def is_paused(self) -> bool:
        return self.is_playing and self.paused_at is not None

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def game(self) -> Game:
        """The game from the start of its latest deal. Before the first, one with no deals."""
        return snapshots.load(self.snapshot) if self.snapshot else Game.new(len(self.seats), self.conventions)

    @property
    def on_turn(self) -> SeatState | None:
        turn = self.game.turn if self.is_running else None
        return None if turn is None else self.seats[turn]

    @property
    def people(self) -> list[SeatState]:
        """The seats of the people who are still at the table."""
        return [seat for seat in self.seats if seat.user_id and not seat.left_at]

    @property
    def leavers(self) -> list[int]:
        """The seats of those who left, earliest first."""
        return [number for _at, number in sorted((s.left_at, s.number) for s in self.seats if s.left_at)]

    @property
    def is_solo(self) -> bool:
        return sum(not seat.bot for seat in self.seats) == 1

    @property
    def plays_forced_cards(self) -> bool:
        """For a person who has not set the switch."""
        return self.is_solo or self.clock.is_slow

    def seat_of(self, user_id: int | None) -> SeatState | None:
        """The seat that this person holds. One who has left is a spectator."""
        seat = self.seat_ever_of(user_id)
        return seat if seat and not seat.left_at else None

    def seat_ever_of(self, user_id: int | None) -> SeatState | None:
        for seat in self.seats:
            if user_id and seat.user_id == user_id:
                return seat
        return None

    def seat_reserved_for(self, user_id: int | None) -> SeatState | None:
        return next((seat for seat in self.seats if user_id and seat.invitee_id == user_id), None)

    @property
    def expected_ids(self) -> list[int]:
        """The people who are seated or invited."""
        return [pk for seat in self.seats if (pk := seat.user_id or seat.invitee_id)]

    @property
    def is_full(self) -> bool:
        return not any(seat.is_vacant for seat in self.seats)

    def seat_that_may_look_back(self, user_id: int | None) -> SeatState | None:
        """Looking into a deal while the game goes on is coaching, which only a casual game alone allows."""
        is_coached = self.policy.allows_hints and self.is_solo and not (self.is_rated or self.is_sealed)
        return self.seat_ever_of(user_id) if is_coached else None

    def view_for(self, user_id: int | None) -> View | None:
        seat = self.seat_of(user_id)
        return self.game.view(seat.number if seat else None) if self.snapshot else None

    @property
    def may_hint(self) -> bool:
        """A hint makes a game unrated, and so must not be a way out of one that is being lost."""
        is_too_late = self.is_rated and self.game.standing.deal > 1
        return self.policy.allows_hints and self.is_solo and not is_too_late
