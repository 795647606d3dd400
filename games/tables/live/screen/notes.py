"""The table's own small regions: whose turn it is, what leaving would cost, and why the game is not rated."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from games.engine import premoves
from games.tables.domain.reasons import CasualReason
from games.tables.domain.speeds import Pauses, pauses_at
from games.tables.domain.state import SeatState, TableState
from games.tables.live.screen.reading import Reading


def countdown(table: TableState, on_turn: SeatState) -> tuple[str, str]:
    """When the turn's own time ends, and the seconds in the bank. Both are empty if no clock runs."""
    ends = None if on_turn.is_automatic else table.time_control.turn_ends(table.waiting_since)
    return (f"{ends.timestamp():.2f}", f"{on_turn.bank.total_seconds():.2f}") if ends else ("", "")


class Turn(NamedTuple):
    """Unseen: the `seq` that goes with a move, and what drives the countdown and the tab's title."""

    seq: int
    is_mine: bool
    # It changes whenever the scoresheet does.
    sheet: str
    ends: str
    bank: str
    # What goes with a premove.
    meaning: str
    may_skip: bool

    @classmethod
    def of(cls, reading: Reading) -> Turn:
        table, scene = reading.table, reading.scene
        turn = scene.live.turn if scene.live and not scene.is_paused else None
        ends, bank = ("", "") if turn is None else countdown(table, table.seats[turn])
        is_mine = turn is not None and turn == scene.seat and not (scene.plays_itself or scene.premove)
        return cls(
            seq=table.seq,
            is_mine=is_mine,
            sheet=f"{table.status} {scene.deals_scored} {table.is_rated:d}",
            ends=ends,
            bank=bank,
            meaning=premoves.meaning(scene.view) if scene.view and scene.may_premove else "",
            may_skip=table.is_running and not is_mine and table.people == [reading.own],
        )

    @property
    def html(self) -> SafeString:
        """No template: it goes to every reader at every move, and holds nothing that a person typed."""
        marks = [
            " data-mine" if self.is_mine else "",
            f' data-ends="{self.ends}" data-bank="{self.bank}"' if self.ends else "",
            f' data-meaning="{self.meaning}"' if self.meaning else "",
            " data-skips" if self.may_skip else "",
        ]
        field = f'id="turn" type="hidden" name="seq" value="{self.seq}"'
        return SafeString(f'<input {field}{"".join(marks)} data-sheet="{self.sheet}">')


class Tempo(NamedTuple):
    """Unseen: the pauses that motion must fit into, and whether the game waits for a hidden page."""

    pauses: Pauses
    may_hold: bool
    is_hidden: bool

    @classmethod
    def of(cls, reading: Reading) -> Tempo:
        table, own = reading.table, reading.own
        if own is None or own.left_at or table.has_clock or not table.is_playing:
            return cls(pauses_at(table), may_hold=False, is_hidden=False)
        return cls(pauses_at(table), may_hold=own.in_browser, is_hidden=own.is_hidden)


class Cost(Enum):
    LAST_PLACE = auto()
    FORFEIT = auto()
    NO_SCORE = auto()
    CALLED_OFF = auto()
    FIRST_PLACE = auto()
    BELOW_COMPUTERS = auto()


QUESTIONS = {
    Cost.LAST_PLACE: _(
        "Leave this game for good? A computer takes your seat, and you are placed below everyone who stays."
    ),
    Cost.FORFEIT: _(
        "Leave this game for good? A computer takes your seat, and you forfeit this round of the tournament."
    ),
    Cost.NO_SCORE: _("Give up these deals? Your try is spent, and you get no score."),
    Cost.CALLED_OFF: _(
        "Leave this game? No deal has been scored, so it is called off and counts for nobody."
    ),
    Cost.FIRST_PLACE: _("Leave this game? Everyone else has left, so it ends now, and you are placed first."),
    Cost.BELOW_COMPUTERS: _("Leave this game? It ends now, and you are placed below the computer players."),
}
STAKES = {
    Cost.LAST_PLACE: _("You lose your stake of %(stake)d."),
    Cost.CALLED_OFF: _("Your stake of %(stake)d is returned."),
    Cost.FIRST_PLACE: _("You keep your stake of %(stake)d, and collect theirs."),
}


class Leave(NamedTuple):
    """The button, which is there while the reader has a game to leave."""

    table_id: str = ""
    cost: Cost | None = None
    stake: int = 0
    is_rated: bool = False

    @classmethod
    def of(cls, reading: Reading) -> Leave:
        table, scene = reading.table, reading.scene
        if scene.live is None or scene.seat is None:
            return cls()
        if table.policy.plays_to_the_end:
            cost = Cost.FORFEIT
        elif table.policy.is_all_or_nothing:
            cost = Cost.NO_SCORE
        elif len(table.people) > 1:
            cost = Cost.LAST_PLACE
        elif scene.deals_scored == 0:
            cost = Cost.CALLED_OFF
        else:
            cost = Cost.BELOW_COMPUTERS if any(each.bot for each in scene.players) else Cost.FIRST_PLACE
        return cls(table.id, cost, table.stake, table.is_rated)

    @property
    def question(self) -> str:
        if self.cost is None:
            return ""
        sentences: list[object] = [QUESTIONS[self.cost]]
        if self.stake and self.cost in STAKES:
            sentences.append(STAKES[self.cost] % {"stake": self.stake})
        if self.is_rated and self.cost is not Cost.CALLED_OFF:
            sentences.append(_("The game is rated."))
        return " ".join(map(str, sentences))


class Remark(NamedTuple):
    """Shown to the players for a few seconds, when they arrive and whenever it changes."""

    casual_reason: str = ""

    @classmethod
    def of(cls, reading: Reading) -> Remark:
        scene = reading.scene
        return cls(reading.table.casual_reason if scene.live and scene.seat is not None else "")

    @property
    def text(self) -> str:
        return str(CasualReason(self.casual_reason).label) if self.casual_reason else ""
