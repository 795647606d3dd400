"""Reviews: one for each seat of a game, asked for and then stored in the same row."""

from __future__ import annotations

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.replay.models.uploads import Upload
from games.tables.models.tables import Table


class SeatReviewQuerySet(models.QuerySet["SeatReview"]):
    def pending(self) -> SeatReviewQuerySet:
        return self.filter(is_pending=True)


class SeatReview(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="reviews", db_index=False)
    upload = models.ForeignKey(Upload, models.CASCADE, null=True, related_name="reviews", db_index=False)
    seat = models.PositiveSmallIntegerField()
    requested_at = models.DateTimeField(default=timezone.now)

    is_pending = models.BooleanField(default=False)
    percent = models.PositiveSmallIntegerField(default=0)
    findings = models.JSONField(null=True)

    objects = SeatReviewQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["requested_at"], condition=Q(is_pending=True), name="reviews_pending")
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "seat"], name="one_review_for_each_seat"),
            models.UniqueConstraint(fields=["upload", "seat"], name="one_review_for_each_uploaded_seat"),
            models.CheckConstraint(
                condition=Q(table__isnull=True) ^ Q(upload__isnull=True), name="a_review_is_of_one_game"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table_id or self.upload_id}, seat {self.seat}"

    @property
    def source(self) -> Table | Upload:
        source = self.table or self.upload
        assert source is not None  # a constraint sees to it
        return source

    @property
    def games_ahead(self) -> int:
        """How many reviews will be done before this one begins."""
        ahead = SeatReview.objects.pending().filter(requested_at__lt=self.requested_at)
        return 0 if self.percent else ahead.count()

    @property
    def has_failed(self) -> bool:
        return not self.is_pending and self.findings is None
