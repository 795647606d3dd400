from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone

# Each takes about a second, and new reviews share their queue.
APART = timedelta(seconds=10)


def collect_mistakes(apps: Apps, schema_editor: object) -> None:
    job, now = apps.get_model("core", "Job"), timezone.now()
    reviews = apps.get_model("replay", "SeatReview").objects.filter(
        table__isnull=False, findings__isnull=False
    )
    job.objects.bulk_create(
        job(name="puzzles.collect_mistakes", key=str(review_id), due_at=now + place * APART)
        for place, review_id in enumerate(reviews.order_by("-pk").values_list("pk", flat=True), 1)
    )


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0001_initial"),
        ("puzzles", "0001_initial"),
        ("replay", "0003_drop_the_reviews_own_queue"),
    ]

    operations = [migrations.RunPython(collect_mistakes, migrations.RunPython.noop)]
