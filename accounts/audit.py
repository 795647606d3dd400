"""The proof that the books balance. Each check is one query, so it holds while people play."""

from django.db.models import F, OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce

from accounts.models import Account, Entry


def faults() -> list[str]:
    """One line for each thing that is wrong with the books."""
    return [*_unexplained_balances(), *_leak(), *_debts()]


def _unexplained_balances() -> list[str]:
    accounts = Account.objects.annotate(entered=_moved("target") - _moved("source")).select_related("user")
    return [
        f"{account} has a balance of {account.balance}, but its entries come to {account.entered}."
        for account in accounts.exclude(balance=F("entered")).order_by("pk")
    ]


def _leak() -> list[str]:
    total = Account.objects.aggregate(total=Sum("balance"))["total"]
    return [f"The balances sum to {total}, not to 0."] if total else []


def _debts() -> list[str]:
    accounts = Account.objects.filter(balance__lt=0, is_house=False).select_related("user")
    return [f"{account} is below zero, at {account.balance}." for account in accounts.order_by("pk")]


def _moved(side: str) -> Coalesce:
    entries = Entry.objects.filter(**{side: OuterRef("pk")}).values(side)
    return Coalesce(Subquery(entries.annotate(total=Sum("amount")).values("total")), 0)
