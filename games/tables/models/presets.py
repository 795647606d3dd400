"""Presets, which admins keep."""

from __future__ import annotations

from collections.abc import Collection

from django.core.validators import RegexValidator
from django.db import models, transaction
from django.db.models import Case, F, Q, When
from django.utils.translation import gettext_lazy as _

from core.languages import in_readers_language
from games.engine import Conventions
from games.tables.domain.clock import Clock
from games.wording.conventions import Setting, differences_of, in_short
from games.wording.payouts import method_choices


class PresetQuerySet(models.QuerySet["Preset"]):
    def offered(self) -> PresetQuerySet:
        return self.filter(is_retired=False)

    def offered_to(self, languages: Collection[str]) -> PresetQuerySet:
        """First any that is meant for one of the reader's languages, and then the default."""
        is_theirs = Case(When(first_for__in=languages, then=0), default=1)
        return self.offered().order_by(is_theirs, "-is_default", "id")

    def default(self) -> Preset:
        return self.get(is_default=True)


class Preset(models.Model):
    """A named set of terms. A table copies them, so editing a preset never changes one."""

    name = models.CharField(_("name in English"), max_length=40, unique=True)
    # The name, by the code of each other language.
    translations = models.JSONField(default=dict, editable=False)
    convention_values = models.JSONField(_("conventions"), default=dict, editable=False)
    adjustable = models.JSONField(_("conventions that a host may change"), default=list, blank=True)
    payout = models.CharField(_("payout method"), max_length=9, choices=method_choices, default="shortfall")
    min_stake = models.PositiveIntegerField(_("lowest stake"), default=0)
    max_stake = models.PositiveIntegerField(_("highest stake"), default=0, help_text=_("0 allows no stakes."))
    clocks = models.CharField(
        _("clocks"),
        max_length=80,
        default="30+120 15+60 60+300",
        help_text=_(
            "Seconds for a move + seconds in the bank, set apart by spaces. The first is the usual one."
        ),
    )
    may_be_rated = models.BooleanField(
        _("may be rated"),
        default=True,
        help_text=_("A table stays rated if its host changes only the nine classic conventions."),
    )
    is_default = models.BooleanField(
        _("default"),
        default=False,
        help_text=_("Used by “Play now”. Choosing it here takes it from the other."),
    )
    first_for = models.CharField(
        _("offered first in"),
        max_length=3,
        blank=True,
        validators=[
            RegexValidator(r"\A[a-z]{2,3}\Z", _("Give a language's code in small letters, such as pl."))
        ],
        help_text=_(
            "A language's code, such as pl. A browser that asks for it "
            "gets this preset in place of the default."
        ),
    )
    is_retired = models.BooleanField(
        _("retired"), default=False, help_text=_("Not offered for new tables. Existing tables play on.")
    )

    objects = PresetQuerySet.as_manager()

    class Meta:
        verbose_name = _("preset")
        verbose_name_plural = _("presets")
        ordering = ["-is_default", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["is_default"], condition=Q(is_default=True), name="one_default_preset"
            ),
            models.CheckConstraint(
                condition=~Q(is_default=True, is_retired=True), name="the_default_is_offered"
            ),
            models.CheckConstraint(condition=Q(min_stake__lte=F("max_stake")), name="stake_limits_in_order"),
        ]

    def __str__(self) -> str:
        return in_readers_language(self.name, self.translations)

    @transaction.atomic
    def make_default(self) -> None:
        Preset.objects.exclude(pk=self.pk).update(is_default=False)
        Preset.objects.filter(pk=self.pk).update(is_default=True)

    @property
    def conventions(self) -> Conventions:
        return Conventions.from_dict(self.convention_values)

    @property
    def differences(self) -> list[Setting]:
        return differences_of(self.conventions)

    @property
    def summary(self) -> str:
        return in_short(self.conventions)

    @property
    def offered_clocks(self) -> list[Clock]:
        return Clock.parse_all(self.clocks)
