"""The final places when people have left, and who pays whom."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from .rules import LOSING_SCORE, WINNING_SCORE
from .standing import places_by

# A loser's score is measured against this, in the game to 1000 too.
FULL_SCORE = 1001


class PayoutMethod(StrEnum):
    SHORTFALL = auto()
    SCORED = auto()

    def owed(self, stake: int, score: int) -> int:
        """What a loser with this score pays to whoever is first with 1000 or more."""
        share = FULL_SCORE - score if self is PayoutMethod.SHORTFALL else score
        return max(0, min(stake, stake * share // FULL_SCORE))


class Debt(StrEnum):
    """Why a seat pays."""

    LOST = auto()
    BUST = auto()
    LEFT = auto()


class Payment(NamedTuple):
    payer: int
    payee: int
    amount: int
    debt: Debt


def final_places(
    scores: Sequence[int], leavers: Sequence[int] = (), *, winner: int | None = None
) -> tuple[int, ...]:
    """Places by score, with the game's `winner` first, and `leavers` (earliest first) below later ones."""
    return places_by(
        [
            (0, leavers.index(seat)) if seat in leavers else (1 + (seat == winner), score)
            for seat, score in enumerate(scores)
        ]
    )


def a_leavers_seat_won(scores: Sequence[int], leavers: Sequence[int], *, winner: int | None = None) -> bool:
    places = final_places(scores, winner=winner)
    return places[final_places(scores, leavers, winner=winner).index(1)] > 1


def payments(
    scores: Sequence[int],
    *,
    stake: int,
    method: PayoutMethod = PayoutMethod.SHORTFALL,
    leavers: Sequence[int] = (),
    winner: int | None = None,
) -> tuple[Payment, ...]:
    """Who pays whom after a game with these final scores. Whatever is not paid goes back."""
    places = final_places(scores, leavers, winner=winner)
    first = [seat for seat, place in enumerate(places) if place == 1]
    debts = []
    for seat, score in enumerate(scores):
        if seat in first:
            continue
        if seat in leavers:
            debts.append((seat, stake, Debt.LEFT))
        elif a_leavers_seat_won(scores, leavers, winner=winner):
            continue
        elif max(scores) >= WINNING_SCORE:
            debts.append((seat, method.owed(stake, score), Debt.LOST))
        elif score <= LOSING_SCORE:
            debts.append((seat, stake, Debt.BUST))
    return tuple(
        Payment(payer, payee, share, debt)
        for payer, amount, debt in debts
        if (share := amount // len(first))
        for payee in first
    )
