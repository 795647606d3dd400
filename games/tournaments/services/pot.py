"""Entry fees and prizes. A tournament's pot in the ledger is named by its address."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from accounts import ledger
from accounts.ledger import Kind, Share
from accounts.models import User
from core.errors import Refused
from games.tournaments import standings
from games.tournaments.models import Entry, Tournament


def take_fee(tournament: Tournament, user: User, *, agreed: int | None) -> None:
    if tournament.holds_off_fees:
        raise Refused(_("This tournament takes no new entries at present."))
    if agreed is not None and agreed < tournament.fee:
        raise Refused(_("The entry fee has changed to %(fee)d. Nothing was taken.") % {"fee": tournament.fee})
    try:
        ledger.hold(user=user, amount=tournament.fee, pot=tournament.get_absolute_url(), kind=Kind.FEE)
    except ledger.NotEnoughPoints as error:
        message = _("The entry fee is %(fee)d, and you have only %(balance)d.")
        raise Refused(message % {"fee": tournament.fee, "balance": error.balance}) from error


def refund(tournament: Tournament, entries: Iterable[Entry]) -> None:
    payers = [entry for entry in entries if entry.paid]
    shares = [Share(entry.user_id, entry.paid, Kind.REFUND) for entry in payers if entry.user_id]
    ledger.pay_out(pot=tournament.get_absolute_url(), shares=shares)
    for entry in payers:
        entry.paid = 0
    Entry.objects.bulk_update(payers, ["paid"])


def pay_prizes(tournament: Tournament) -> None:
    """To the best-placed people who contend for one. If there are none, everyone gets their fee back."""
    refund(tournament, tournament.entries.filter(results=None))  # a latecomer whose round never came
    percentages = [int(each) for each in tournament.prizes.split("/")]
    winners = list(tournament.entries.ranked().people().contending()[: len(percentages)])
    if not winners:
        refund(tournament, tournament.entries.all())
        return
    pot = tournament.get_absolute_url()
    prizes = standings.prizes(ledger.pot_balance(pot), percentages, len(winners))
    for entry, prize in zip(winners, prizes, strict=True):
        entry.prize = prize
    Entry.objects.bulk_update(winners, ["prize"])
    shares = [Share(entry.user_id, entry.prize, Kind.PRIZE) for entry in winners if entry.user_id]
    ledger.pay_out(pot=pot, shares=shares)
