import datetime

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_reasons_and_keys"), ("ratings", "0002_rate_ties_as_the_mean")]

    operations = [
        migrations.RemoveConstraint("table", "a_secret_is_used_once"),
        migrations.RenameField("table", "event_path", "owner_path"),
        migrations.AddField(
            "table",
            "purpose",
            models.CharField(
                choices=[("ordinary", "Ordinary"), ("tournament", "Tournament")],
                default="ordinary",
                max_length=10,
            ),
        ),
        migrations.AddField("table", "downtime", models.DurationField(default=datetime.timedelta)),
        migrations.AlterField("table", "turn_seconds", models.PositiveIntegerField()),
        migrations.RenameModel("Pulse", "Health"),
        migrations.RenameField("health", "at", "healthy_at"),
        migrations.AddField("health", "downtime", models.DurationField(default=datetime.timedelta)),
        migrations.AddField("health", "recovered_at", models.DateTimeField(null=True)),
        migrations.CreateModel(
            "ScoredDeal",
            [
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "table", "number", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scored_deals",
                        to="tables.table",
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("outcome_values", models.JSONField()),
                ("marriages", models.JSONField()),
                ("at", models.DateTimeField()),
            ],
            options={"ordering": ["number"]},
        ),
        # A seeker lasts as long as their page is open, and the lobby has its own model for them.
        migrations.DeleteModel("Seeker"),
        # These two go to the replay app, with their rows.
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AlterModelTable("SeatReview", "replay_seatreview"),
                migrations.AlterModelTable("Upload", "replay_upload"),
            ],
            state_operations=[migrations.DeleteModel("SeatReview"), migrations.DeleteModel("Upload")],
        ),
    ]
