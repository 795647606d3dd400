"""Game records that visitors bring, to replay and review them."""

from __future__ import annotations

from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

KEPT_FOR = timedelta(days=7)


class UploadQuerySet(models.QuerySet["Upload"]):
    def kept(self) -> UploadQuerySet:
        return self.filter(uploaded_at__gt=timezone.now() - KEPT_FOR)

    def expired(self) -> UploadQuerySet:
        return self.filter(uploaded_at__lte=timezone.now() - KEPT_FOR)


class Upload(models.Model):
    """`id` is a keyed hash of `record`: the same game gets the same address, which nobody can guess."""

    id = models.CharField(primary_key=True, max_length=20, editable=False)
    record = models.TextField()
    uploaded_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = UploadQuerySet.as_manager()

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("replay:replay", kwargs={"upload_id": self.id})
