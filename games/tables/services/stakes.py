"""A table's pot: held on sitting, and emptied exactly once, under the table's lock."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import ledger
from accounts.guests import NeedsAccount
from accounts.ledger import Kind, Share
from accounts.models import User
from core.errors import Refused
from games.engine import payments
from games.tables.domain.state import SeatState, TableState


def hold(table: TableState, user: User) -> None:
    if not table.stake:
        return
    if user.is_guest:
        raise NeedsAccount(_("Stakes are for registered players. Signing up takes a moment."), field="stake")
    try:
        ledger.hold(user=user, amount=table.stake, pot=_pot(table))
    except ledger.NotEnoughPoints as error:
        message = _("The stake is %(stake)d, and you have only %(balance)d.")
        raise Refused(message % {"stake": table.stake, "balance": error.balance}, field="stake") from error


def refund(table: TableState, seats: Iterable[SeatState]) -> None:
    if table.stake:
        shares = [Share(seat.user_id, table.stake, Kind.REFUND) for seat in seats if seat.user_id]
        ledger.pay_out(pot=_pot(table), shares=shares)


def pay_out(table: TableState) -> None:
    """Settle a finished game."""
    if table.stake:
        shares = [
            Share(seat.user_id, amount, kind)
            for seat, net in zip(table.seats, winnings(table), strict=True)
            if seat.user_id
            # Nobody both pays and collects.
            for amount, kind in ((table.stake + min(net, 0), Kind.REFUND), (max(net, 0), Kind.PAYOUT))
        ]
        ledger.pay_out(pot=_pot(table), shares=shares)


def winnings(table: TableState) -> list[int]:
    """What each seat of a finished game won or lost."""
    net, method = [0] * len(table.seats), table.payout_method
    for payment in payments(
        table.game.scores, stake=table.stake, method=method, leavers=table.leavers, winner=table.game.winner
    ):
        net[payment.payee] += payment.amount
        net[payment.payer] -= payment.amount
    return net


def _pot(table: TableState) -> str:
    return reverse("tables:table", args=[table.id])
