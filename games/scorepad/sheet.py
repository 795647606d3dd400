"""A scorepad's deals, scored by the engine's own steps. It reads no database."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.errors import Refused
from games.engine import Conventions, Ending, Outcome, Standing, final_places
from games.engine.scoring import DealResult, score
from games.scorepad.checks import check


class Scored(NamedTuple):
    result: DealResult
    before: Standing
    outcome: Outcome


@dataclass(frozen=True)
class Sheet:
    conventions: Conventions
    names: tuple[str, ...]
    deals: tuple[Scored, ...]
    standing: Standing
    # A correction has ended the game before these. They are kept, since another may bring them back.
    uncounted: tuple[DealResult, ...]

    @classmethod
    def of(cls, results: Sequence[DealResult], names: Sequence[str], conventions: Conventions) -> Sheet:
        standing, deals = Standing.opening(len(names)), []
        for result in results:
            outcome = score(result, standing, conventions)
            deals.append(Scored(result, standing, outcome))
            standing = outcome.standing
            if outcome.ending:
                break
        return cls(conventions, tuple(names), tuple(deals), standing, tuple(results[len(deals) :]))

    @property
    def ending(self) -> Ending | None:
        return self.deals[-1].outcome.ending if self.deals else None

    @property
    def places(self) -> tuple[int, ...]:
        """As they stand."""
        return final_places(
            self.standing.scores, winner=self.deals[-1].outcome.winner if self.deals else None
        )

    def before(self, number: int) -> Standing:
        return self.deals[number - 1].before if number <= len(self.deals) else self.standing

    def doubt_about(self, deal: Scored) -> str:
        """Why a deal no longer fits the correction of an earlier one, if it does not."""
        try:
            check(deal.result, deal.before, self.conventions, self.names)
        except Refused as refusal:
            return str(refusal)
        return ""
