"""The books of play points. Only `accounts.ledger` writes to them."""

from typing import Self

from django.db import models
from django.db.models import Case, F, Q, Sum, When, Window
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models.append_only import AppendOnly, AppendOnlyQuerySet
from accounts.models.users import User


class Kind(models.TextChoices):
    WELCOME = "welcome", _("Welcome grant")
    TOP_UP = "top_up", _("Daily top-up")
    STAKE = "stake", pgettext_lazy("ledger", "Stake")
    PAYOUT = "payout", pgettext_lazy("ledger", "Winnings")
    REFUND = "refund", pgettext_lazy("ledger", "Refund")
    FEE = "fee", pgettext_lazy("ledger", "Entry fee")
    PRIZE = "prize", pgettext_lazy("ledger", "Prize")
    ADJUSTMENT = "adjustment", pgettext_lazy("ledger", "Adjustment")


class Account(models.Model):
    """Where points are: with a player, in a pot, or with the house, which issues them all."""

    user = models.OneToOneField(
        User, models.PROTECT, null=True, related_name="points_account", verbose_name=_("user")
    )
    pot = models.CharField(pgettext_lazy("ledger", "pot"), max_length=100, default="", db_index=True)
    is_house = models.BooleanField(default=False)
    balance = models.BigIntegerField(_("balance"), default=0)

    class Meta:
        verbose_name = _("points account")
        verbose_name_plural = _("points accounts")
        default_permissions = ["view"]
        indexes = [models.Index(fields=["balance", "id"], name="accounts_by_balance")]
        constraints = [
            models.CheckConstraint(
                name="account_has_one_owner",
                condition=Q(user__isnull=False, pot="", is_house=False)
                | Q(user__isnull=True, pot__startswith="/", is_house=False)
                | Q(user__isnull=True, pot="", is_house=True),
            ),
            models.CheckConstraint(
                name="only_the_house_owes", condition=Q(balance__gte=0) | Q(is_house=True)
            ),
            models.UniqueConstraint(name="one_account_a_pot", fields=["pot"], condition=~Q(pot="")),
            models.UniqueConstraint(name="one_house", fields=["is_house"], condition=Q(is_house=True)),
        ]

    def __str__(self) -> str:
        return gettext("The house") if self.is_house else self.pot or str(self.user)


class LedgerQuerySet(AppendOnlyQuerySet["Entry"]):
    def of(self, account: Account) -> Self:
        """The account's entries, each with the `change` that it made to the balance."""
        return self.filter(Q(source=account) | Q(target=account)).annotate(
            change=Case(When(target=account, then=F("amount")), default=-F("amount"))
        )

    def statement(self, account: Account) -> Self:
        """The account's entries, newest first, each with its `change` and the `balance` after it."""
        return (
            self.of(account)
            .annotate(balance=Window(Sum("change"), order_by="pk"))
            .select_related("source", "target")
            .order_by("-pk")
        )


class Entry(AppendOnly):
    """One movement of points between two accounts."""

    source = models.ForeignKey(
        Account, models.PROTECT, related_name="debits", verbose_name=pgettext_lazy("ledger", "from")
    )
    target = models.ForeignKey(
        Account, models.PROTECT, related_name="credits", verbose_name=pgettext_lazy("ledger", "to")
    )
    amount = models.BigIntegerField(_("amount"))
    kind = models.CharField(pgettext_lazy("ledger", "kind"), max_length=10, choices=Kind)
    reason = models.CharField(pgettext_lazy("ledger", "reason"), max_length=200, blank=True)
    author = models.ForeignKey(
        User, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("author")
    )
    made_at = models.DateTimeField(pgettext_lazy("ledger", "time"), default=timezone.now)
    # Stored, because a constraint cannot portably take the date of `made_at`.
    day = models.DateField(default=timezone.localdate)

    objects = LedgerQuerySet.as_manager()

    class Meta:
        verbose_name = _("ledger entry")
        verbose_name_plural = _("ledger entries")
        base_manager_name = "objects"
        default_permissions = ["add", "view"]
        indexes = [models.Index(fields=["kind", "id"], name="entries_by_kind")]
        constraints = [
            models.CheckConstraint(name="entry_moves_points", condition=Q(amount__gt=0)),
            models.CheckConstraint(name="entry_joins_two_accounts", condition=~Q(source=F("target"))),
            models.CheckConstraint(name="entry_has_a_known_kind", condition=Q(kind__in=Kind.values)),
            models.CheckConstraint(
                name="adjustment_has_reason_and_author",
                condition=~Q(kind=Kind.ADJUSTMENT) | (~Q(reason="") & Q(author__isnull=False)),
            ),
            models.UniqueConstraint(name="one_welcome", fields=["target"], condition=Q(kind=Kind.WELCOME)),
            models.UniqueConstraint(
                name="one_top_up_a_day", fields=["target", "day"], condition=Q(kind=Kind.TOP_UP)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.source} → {self.target}, {self.amount}"

    @property
    def pot(self) -> str:
        """The path of the pot on either side, if there is one."""
        return self.source.pot or self.target.pot
