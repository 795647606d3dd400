"""The final places when people have left, and who pays whom."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from .rules import LOSING_SCORE
from .standing import places_by

WINNING_SCORE = 1001


class PayoutMethod(StrEnum):
    SHORTFALL = auto()
    SCORED = auto()

    def owed(self, stake: int, score: int) -> int:
        """What a loser with this score pays to a winner from the barrel."""
        share = WINNING_SCORE - score if self is PayoutMethod.SHORTFALL else score
        return max(0, min(stake, stake * share // WINNING_SCORE))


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


def final_places(scores: Sequence[int], leavers: Sequence[int] = ()) -> tuple[int, ...]:
    """Places by score, with the seats in `leavers` (earliest first) last, and below later leavers."""
    return places_by(
        [(0, leavers.index(seat)) if seat in leavers else (1, score) for seat, score in enumerate(scores)]
    )


def payments(
    scores: Sequence[int],
    *,
    stake: int,
    method: PayoutMethod = PayoutMethod.SHORTFALL,
    leavers: Sequence[int] = (),
) -> tuple[Payment, ...]:
    """Who pays whom after a game with these final scores. Whatever is not paid goes back."""
    places = final_places(scores, leavers)
    first = [seat for seat, place in enumerate(places) if place == 1]
    a_leavers_seat_won = max(scores) > scores[first[0]]
    debts = []
    for seat, score in enumerate(scores):
        if seat in first:
            continue
        if seat in leavers:
            debts.append((seat, stake, Debt.LEFT))
        elif a_leavers_seat_won:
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
