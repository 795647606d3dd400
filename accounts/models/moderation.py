"""Blocks, reports and the moderators' log. Tables belong to a higher app, so only their keys are kept."""

from collections.abc import Collection
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import terms
from accounts.models.append_only import AppendOnly, AppendOnlyQuerySet
from accounts.models.users import User

MODERATE = "accounts.moderate"
MAX_COMMENT_LENGTH = 500
MAX_REASON_LENGTH = 300


class BlockQuerySet(models.QuerySet["Block"]):
    def hidden_from(self, user_id: int | None) -> frozenset[int]:
        """Those whose chat this reader does not see."""
        if user_id is None:
            return frozenset()
        return frozenset(self.filter(owner=user_id).values_list("blocked", flat=True))

    def between(self, user_id: int, others: Collection[int | None]) -> Self:
        """Blocks that keep this person apart from any of the others, whoever made them."""
        return self.filter(Q(owner=user_id, blocked__in=others) | Q(owner__in=others, blocked=user_id))


class Block(models.Model):
    owner = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    objects = BlockQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["owner", "blocked"], name="one_block_a_pair"),
            models.CheckConstraint(condition=~Q(owner=F("blocked")), name="nobody_blocks_themselves"),
        ]

    def __str__(self) -> str:
        return f"User {self.owner_id} blocks {self.blocked_id}"


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> Self:
        return self.filter(closed_at=None)


class Report(models.Model):
    class Reason(models.TextChoices):
        ABUSE = "abuse", _("Insults or spam")
        CHEATING = "cheating", _("Cheating or collusion")
        SPOILING = "spoiling", _("Stalling or spoiling the game")
        NAME = "name", _("An offensive name")
        OTHER = "other", _("Something else")

    author = models.ForeignKey(User, models.PROTECT, related_name="reports_made")
    player = models.ForeignKey(User, models.PROTECT, related_name="reports_received")
    reason = models.CharField(max_length=8, choices=Reason)
    comment = models.CharField(max_length=MAX_COMMENT_LENGTH, blank=True)
    table_key = models.CharField(max_length=12, blank=True, db_index=True)
    made_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    objects = ReportQuerySet.as_manager()

    class Meta:
        verbose_name = _("report")
        default_permissions = ()
        permissions = [("moderate", "Can moderate")]
        constraints = [
            models.UniqueConstraint(
                fields=["author", "player", "table_key"],
                condition=Q(closed_at=None),
                name="one_open_report_a_matter",
            ),
            models.CheckConstraint(condition=~Q(author=F("player")), name="nobody_reports_themselves"),
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"


class ActionQuerySet(AppendOnlyQuerySet["Action"]):
    def newest_first(self) -> Self:
        return self.select_related("moderator", "player").order_by("-pk")

    def follow_player_to(self, account: User) -> None:
        """The log's one edit: lines about a guest are about the account that the guest has logged in to."""
        models.QuerySet.update(self, player=account)


class Action(AppendOnly):
    """A line of the moderators' log: who did what, and why."""

    class Kind(models.TextChoices):
        MUTE = "mute", pgettext_lazy("log", "Mute")
        UNMUTE = "unmute", pgettext_lazy("log", "Mute lifted")
        BAN = "ban", pgettext_lazy("log", "Ban")
        UNBAN = "unban", pgettext_lazy("log", "Ban lifted")
        VOID = "void", pgettext_lazy("log", "Table voided")
        CANCEL = "cancel", pgettext_lazy("log", "Tournament called off")
        CLOSE = "close", pgettext_lazy("log", "Report closed")

    kind = models.CharField(max_length=6, choices=Kind)
    moderator = models.ForeignKey(User, models.PROTECT, related_name="actions_taken")
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    player = models.ForeignKey(User, models.PROTECT, null=True, related_name="actions_received")
    until = models.DateTimeField(null=True)
    report = models.ForeignKey(Report, models.PROTECT, null=True, related_name="actions")
    table_key = models.CharField(max_length=12, blank=True, db_index=True)
    tournament_key = models.CharField(max_length=12, blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    objects = ActionQuerySet.as_manager()

    class Meta:
        base_manager_name = "objects"
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=~Q(reason=""), name="an_action_has_a_reason")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.term}".strip()

    @property
    def term(self) -> str:
        return terms.in_words(self.until) if self.until else ""
