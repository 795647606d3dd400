import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0005_a_secret_is_used_once"),
    ]

    # The tables app has handed its two tables over, under their new names.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Upload",
                    fields=[
                        (
                            "id",
                            models.CharField(
                                editable=False, max_length=20, primary_key=True, serialize=False
                            ),
                        ),
                        ("record", models.TextField()),
                        (
                            "uploaded_at",
                            models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                        ),
                    ],
                ),
                migrations.CreateModel(
                    name="SeatReview",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("seat", models.PositiveSmallIntegerField()),
                        ("requested_at", models.DateTimeField(default=django.utils.timezone.now)),
                        ("held_until", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                        ("attempts", models.PositiveSmallIntegerField(default=0)),
                        ("percent", models.PositiveSmallIntegerField(default=0)),
                        ("findings", models.JSONField(null=True)),
                        (
                            "table",
                            models.ForeignKey(
                                db_index=False,
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="reviews",
                                to="tables.table",
                            ),
                        ),
                        (
                            "upload",
                            models.ForeignKey(
                                db_index=False,
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="reviews",
                                to="replay.upload",
                            ),
                        ),
                    ],
                    options={
                        "indexes": [
                            models.Index(
                                condition=models.Q(("held_until__isnull", False)),
                                fields=["held_until"],
                                name="reviews_pending",
                            )
                        ],
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("table", "seat"), name="one_review_for_each_seat"
                            ),
                            models.UniqueConstraint(
                                fields=("upload", "seat"), name="one_review_for_each_uploaded_seat"
                            ),
                            models.CheckConstraint(
                                condition=models.Q(
                                    ("table__isnull", True), ("upload__isnull", True), _connector="XOR"
                                ),
                                name="a_review_is_of_one_game",
                            ),
                        ],
                    },
                ),
            ]
        )
    ]
