"""Place points, the standings with their tie-breaks, and the shares of a pot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

TOP_POINTS = 6


class Showing(NamedTuple):
    """How one seat did. `totals` is its score after each deal; only an entrant has a `lot`."""

    totals: Sequence[int]
    contracts: int = 0
    is_forfeit: bool = False
    lot: int | None = None
    score_on_leaving: int = 0
    # It reached 1000 as the declarer, which under a lock beats a higher score.
    is_winner: bool = False

    @property
    def score(self) -> int:
        return self.totals[-1] if self.totals else 0

    @property
    def merit(self) -> tuple[bool, int]:
        return self.is_winner, self.score

    @property
    def counted(self) -> int:
        """A forfeit neither wipes out a bad score nor gains from the computer that played on."""
        return min(0, self.score_on_leaving, self.score) if self.is_forfeit else self.score


class Award(NamedTuple):
    """What a seat earned. `counted` adds to the entrant's score, the first tie-break."""

    place: int
    points: Decimal
    counted: int


class Game(NamedTuple):
    """One game of one entrant. A deciding game ranks by its place, and not by points."""

    round: int
    showing: Showing
    award: Award
    is_deciding: bool = False


def share_of_points(beaten: int, level: int, rivals: int) -> Decimal:
    """Six for beating every rival and none for losing to all. A draw is half a win."""
    return round(Decimal(TOP_POINTS * (2 * beaten + level)) / (2 * rivals), 2)


def awards(table: Sequence[Showing]) -> list[Award]:
    """6/3/0, 6/4/2/0 or 6/0. Equal scores share their places' points, and a forfeit earns none."""
    merits = [each.merit for each in table if not each.is_forfeit]
    earned = []
    for each in table:
        if each.is_forfeit:
            earned.append(Award(len(table), Decimal(0), each.counted))
            continue
        above, level = sum(merit > each.merit for merit in merits), merits.count(each.merit) - 1
        rivals = len(table) - 1
        earned.append(Award(above + 1, share_of_points(rivals - above - level, level, rivals), each.score))
    return earned


@dataclass(frozen=True)
class Line:
    """An entrant's line in the standings. A walkover is a withdrawal from a round that decides the title."""

    lot: int
    games: Sequence[Game] = ()
    gave_walkover: bool = False
    is_disqualified: bool = False

    @property
    def played(self) -> list[Game]:
        return [game for game in self.games if not game.showing.is_forfeit]

    @property
    def decider(self) -> Game | None:
        return max(
            (game for game in self.games if game.is_deciding), key=lambda game: game.round, default=None
        )

    @property
    def counting(self) -> list[Game]:
        return [game for game in self.games if not game.is_deciding]

    @property
    def points(self) -> Decimal:
        return sum((game.award.points for game in self.counting), Decimal(0))

    @property
    def score(self) -> int:
        return sum(game.award.counted for game in self._tie_breakers)

    @property
    def contracts(self) -> int:
        return sum(game.showing.contracts for game in self._tie_breakers if not game.showing.is_forfeit)

    @property
    def _tie_breakers(self) -> list[Game]:
        # A knockout has only deciding games, and then the last one speaks for the entrant.
        return self.counting or [game for game in self.games if game == self.decider]

    @property
    def may_be_champion(self) -> bool:
        has_quit = self.gave_walkover or bool(self.decider and self.decider.showing.is_forfeit)
        return bool(self.played) and not has_quit and not self.is_disqualified

    @property
    def merit(self) -> tuple[object, ...]:
        stage = (decider.round, -decider.award.place) if (decider := self.decider) else (0, 0)
        contends = not self.is_disqualified, bool(self.played)
        return contends, stage, self.points, self.score, self.contracts, -self.lot


def ranked(lines: Iterable[Line]) -> list[Line]:
    """Best first: by the final or the knockout round reached, then points, score, contracts made and lot.

    Whoever has played no game to its end comes after all who have, and the disqualified last of all.
    The first place passes over those who quit when it was to be decided.
    """
    by_merit = sorted(lines, key=lambda line: line.merit, reverse=True)
    champion = next((line for line in by_merit if line.may_be_champion), None)
    return sorted(by_merit, key=lambda line: line is not champion)


def prizes(pot: int, percentages: Sequence[int], winners: int) -> list[int]:
    """The whole pot, in shares. Unclaimed shares are spread, and what rounding leaves goes to the first."""
    claimed = percentages[:winners]
    shares = [pot * percentage // sum(claimed) for percentage in claimed]
    return [shares[0] + pot - sum(shares), *shares[1:]] if shares else []
