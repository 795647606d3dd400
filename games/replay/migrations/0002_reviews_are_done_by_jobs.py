from typing import Any

from django.db import migrations, models


def enqueue_pending_reviews(apps: Any, schema_editor: object) -> None:
    job = apps.get_model("core", "Job")
    pending = apps.get_model("replay", "SeatReview").objects.filter(held_until__isnull=False)
    pending.update(is_pending=True, percent=0)
    job.objects.bulk_create(
        job(name="replay.review", key=str(review.pk), due_at=review.requested_at) for review in pending
    )


class Migration(migrations.Migration):
    dependencies = [("replay", "0001_initial"), ("core", "0001_initial")]

    operations = [
        migrations.AddField("seatreview", "is_pending", models.BooleanField(default=False)),
        migrations.RunPython(enqueue_pending_reviews, migrations.RunPython.noop),
    ]
