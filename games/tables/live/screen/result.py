"""The end of a game: places, ratings and the payout."""

from __future__ import annotations

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.board.scene import Claim
from games.board.scoresheet import Row, row_of
from games.engine import Debt, Ending, Outcome, Payment, PayoutMethod, payments
from games.engine.payout import a_leavers_seat_won
from games.tables.domain.reasons import CasualReason, LeaveReason
from games.tables.live.screen.reading import Reading
from games.wording.payouts import arithmetic
from games.wording.players import Player
from games.wording.results import why_over, why_placed


@dataclass(frozen=True, kw_only=True)
class Placing:
    place: int
    player: Player
    score: int
    has_left: bool
    is_mine: bool
    rating_change: int | None
    stake: int
    method: PayoutMethod
    points: int
    debt: Debt | None
    ending: Ending | None
    a_leavers_seat_won: bool
    has_barrel: bool
    is_winner: bool

    @classmethod
    def of(cls, reading: Reading, index: int, settled: tuple[Payment, ...]) -> Placing:
        table, scene = reading.table, reading.scene
        seat, paid = table.seats[index], [each for each in settled if each.payer == index]
        won = sum(each.amount for each in settled if each.payee == index)
        return cls(
            place=seat.place or 0,
            player=seat.player,
            score=scene.scores[index],
            has_left=seat.left_at is not None,
            is_mine=seat == reading.own,
            rating_change=seat.rating_change,
            stake=table.stake,
            method=table.payout_method,
            points=won - sum(each.amount for each in paid),
            debt=paid[0].debt if paid else None,
            ending=scene.outcome.ending if scene.outcome else None,
            a_leavers_seat_won=a_leavers_seat_won(scene.scores, table.leavers, winner=_winner(reading)),
            has_barrel=table.conventions.rules.has_barrel,
            is_winner=index == _winner(reading),
        )

    @property
    def arithmetic(self) -> str:
        """Why a loser pays what they do, or nothing."""
        if not self.stake or self.place == 1:
            return ""
        if self.debt is None and self.a_leavers_seat_won:
            return _("Pays nothing, because a leaver's seat has the best score")
        if self.debt is None and self.ending not in (Ending.BARREL, Ending.THOUSAND):
            if self.has_barrel:
                return _("Pays nothing, because nobody won from the barrel")
            return _("Pays nothing, because nobody reached 1000")
        return arithmetic(
            self.debt or Debt.LOST, paid=-self.points, score=self.score, stake=self.stake, method=self.method
        )


@dataclass(frozen=True)
class Result:
    table_id: str
    placings: tuple[Placing, ...]
    players: tuple[Player, ...]
    # The deal that ended the game, if one did.
    decider: Outcome | None
    claim: Claim | None
    stake: int
    casual_reason: str
    leave_reason: str
    is_rated: bool
    is_sealed: bool
    purpose: str
    owner_path: str
    may_rematch: bool
    rematch_id: str | None
    may_keep_company: bool
    is_in_club: bool

    @classmethod
    def of(cls, reading: Reading) -> Result:
        table, scene = reading.table, reading.scene
        ranked = sorted(range(len(table.seats)), key=lambda index: table.seats[index].place or 0)
        settled = payments(
            scene.scores,
            stake=table.stake,
            method=table.payout_method,
            leavers=table.leavers,
            winner=_winner(reading),
        )
        return cls(
            table_id=table.id,
            placings=tuple(Placing.of(reading, index, settled) for index in ranked),
            players=scene.players,
            decider=scene.outcome if scene.outcome and scene.outcome.ending else None,
            claim=scene.claim,
            stake=table.stake,
            casual_reason=table.casual_reason,
            leave_reason=reading.own.leave_reason if reading.own else "",
            is_rated=table.is_rated,
            is_sealed=table.is_sealed and not table.policy.opens_to_finishers,
            purpose=table.purpose,
            owner_path=table.owner_path,
            may_rematch=scene.seat is not None and table.policy.allows_rematch,
            rematch_id=table.rematch_id,
            may_keep_company=scene.seat is not None and table.may_become_a_club,
            is_in_club=bool(table.club_id),
        )

    @property
    def is_mine(self) -> bool:
        return any(placing.is_mine and placing.place == 1 for placing in self.placings)

    @property
    def own_score(self) -> int | None:
        return next((placing.score for placing in self.placings if placing.is_mine), None)

    @property
    def was_won_at_the_table(self) -> bool:
        """First place went by the scores, and not by who stayed."""
        return self.decider is not None and not self.placings[0].a_leavers_seat_won

    @property
    def last_deal(self) -> Row | None:
        return row_of(self.decider, self.players) if self.decider else None

    @property
    def was_not_counted(self) -> bool:
        has_moved = any(placing.rating_change is not None for placing in self.placings)
        return self.is_rated and not self.is_sealed and not has_moved

    @property
    def winners(self) -> str:
        return ", ".join(placing.player.label for placing in self.placings if placing.place == 1)

    @property
    def why(self) -> str:
        ending = self.decider.ending if self.decider else None
        named = (min if ending is Ending.BUST else max)(
            self.placings, key=lambda each: (each.is_winner, each.score)
        )
        was_outscored = named.is_winner and sum(each.score >= named.score for each in self.placings) > 1
        sentences = [
            why_over(ending, named.player.label, has_left=named.has_left),
            _("A declarer who reaches 1000 is first, whatever the others have.") if was_outscored else "",
            why_placed(sum(each.has_left for each in self.placings)),
            str(LeaveReason(self.leave_reason).label) if self.leave_reason else "",
        ]
        return " ".join(filter(None, sentences))

    @property
    def why_casual(self) -> str:
        return str(CasualReason(self.casual_reason).label) if self.casual_reason else ""


def _winner(reading: Reading) -> int | None:
    return outcome.winner if (outcome := reading.scene.outcome) else None
