from django.db import migrations, models


# Apart from the last, since PostgreSQL may refuse to alter a table whose rows the transaction has changed.
class Migration(migrations.Migration):
    dependencies = [("replay", "0002_reviews_are_done_by_jobs")]

    operations = [
        migrations.RemoveIndex("seatreview", "reviews_pending"),
        migrations.RemoveField("seatreview", "held_until"),
        migrations.RemoveField("seatreview", "attempts"),
        migrations.AddIndex(
            "seatreview",
            models.Index(
                condition=models.Q(("is_pending", True)), fields=["requested_at"], name="reviews_pending"
            ),
        ),
    ]
