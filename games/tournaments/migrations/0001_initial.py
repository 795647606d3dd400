import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.tables.models.tables


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("bot", models.CharField(blank=True, max_length=6)),
                ("bot_number", models.PositiveSmallIntegerField(default=0)),
                ("is_checked_in", models.BooleanField(default=False)),
                ("has_withdrawn", models.BooleanField(default=False)),
                ("is_removed", models.BooleanField(default=False)),
                ("is_out", models.BooleanField(default=False)),
                ("paid", models.PositiveIntegerField(default=0)),
                ("prize", models.PositiveIntegerField(default=0)),
                ("lot", models.PositiveSmallIntegerField(null=True)),
                ("rank", models.PositiveSmallIntegerField(null=True)),
                ("games", models.PositiveSmallIntegerField(default=0)),
                ("points", models.DecimalField(decimal_places=2, default=0, max_digits=5)),
                ("score", models.IntegerField(default=0)),
                ("contracts", models.PositiveSmallIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tournament_entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("is_over", models.BooleanField(default=False)),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tables.table"
                    ),
                ),
            ],
            options={
                "ordering": ["round", "number"],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.tables.models.tables.new_table_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                ("name_ru", models.CharField(blank=True, editable=False, max_length=60)),
                (
                    "is_public",
                    models.BooleanField(default=True, verbose_name="show in the list of tournaments"),
                ),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("duplicate", "Duplicate Swiss"),
                            ("knockout", "Knockout"),
                        ],
                        default="swiss",
                        max_length=9,
                        verbose_name="format",
                    ),
                ),
                (
                    "rounds",
                    models.PositiveSmallIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(15),
                        ],
                        verbose_name="rounds",
                    ),
                ),
                (
                    "has_final",
                    models.BooleanField(default=False, verbose_name="a final table for the best three"),
                ),
                (
                    "deals",
                    models.PositiveSmallIntegerField(
                        default=6,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(36),
                        ],
                        verbose_name="deals in a round",
                    ),
                ),
                (
                    "round_minutes",
                    models.PositiveSmallIntegerField(
                        default=25,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(240),
                        ],
                        verbose_name="minutes for a round",
                    ),
                ),
                (
                    "break_seconds",
                    models.PositiveSmallIntegerField(
                        default=60,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(3600),
                        ],
                        verbose_name="break between rounds",
                    ),
                ),
                (
                    "fill_to",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="fill up with computer players to",
                    ),
                ),
                (
                    "fee",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="entry fee",
                    ),
                ),
                (
                    "prizes",
                    models.CharField(
                        choices=[
                            ("50/30/20", "Three prizes: 50, 30 and 20%"),
                            ("65/35", "Two prizes: 65 and 35%"),
                            ("100", "The winner takes all"),
                        ],
                        default="50/30/20",
                        max_length=8,
                        verbose_name="prizes",
                    ),
                ),
                ("convention_values", models.JSONField(default=dict, editable=False)),
                ("clock_text", models.CharField(editable=False, max_length=9)),
                ("is_rated", models.BooleanField(default=False, verbose_name="rated games")),
                ("starts_at", models.DateTimeField(blank=True, null=True, verbose_name="start")),
                ("needs_check_in", models.BooleanField(default=True, verbose_name="players must check in")),
                (
                    "repeat",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "Once"), (1, "Every day"), (7, "Every week")],
                        default=0,
                        verbose_name="repeat",
                    ),
                ),
                ("time_zone", models.CharField(default="UTC", max_length=64, verbose_name="time zone")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("coming", "Coming"),
                            ("playing", "In play"),
                            ("break", "Break"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="coming",
                        max_length=9,
                        verbose_name="status",
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(default=0)),
                ("scored_round", models.PositiveSmallIntegerField(default=0)),
                ("due_at", models.DateTimeField(null=True)),
                ("paused_at", models.DateTimeField(null=True)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("started_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "organiser",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="organiser",
                    ),
                ),
                (
                    "preset",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tables.preset",
                        verbose_name="preset",
                    ),
                ),
                (
                    "previous",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="next",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "tournament",
                "verbose_name_plural": "tournaments",
                "permissions": [("organise", "Can organise tournaments")],
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("announcement", "Announcement"),
                            ("correction", "Correction"),
                            ("removal", "Removal"),
                            ("cancellation", "Cancellation"),
                            ("too_few", "Too Few"),
                        ],
                        max_length=12,
                    ),
                ),
                ("text", models.CharField(blank=True, max_length=300)),
                ("before", models.SmallIntegerField(null=True)),
                ("after", models.SmallIntegerField(null=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.match",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.AddField(
            model_name="match",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="matches",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("totals", models.JSONField(default=list)),
                ("contracts", models.PositiveSmallIntegerField(default=0)),
                ("is_forfeit", models.BooleanField(default=False)),
                ("is_corrected", models.BooleanField(default=False)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("points", models.DecimalField(decimal_places=2, max_digits=3, null=True)),
                ("counted", models.SmallIntegerField(default=0)),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="tournaments.match",
                    ),
                ),
            ],
            options={
                "ordering": ["seat"],
                "constraints": [
                    models.UniqueConstraint(fields=("match", "seat"), name="one_result_for_each_seat"),
                    models.UniqueConstraint(fields=("match", "entry"), name="one_result_for_each_entry"),
                ],
            },
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["status", "due_at"], name="tournaments_due"),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("due_at__isnull", False), models.Q(("status", "break"), _negated=True), _connector="OR"
                ),
                name="a_break_has_an_end",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("starts_at__isnull", False), ("repeat", 0), _connector="OR"),
                name="a_series_has_a_start_time",
                violation_error_message="A recurring tournament needs a start time.",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                fields=("tournament", "round", "number"), name="a_round_is_seated_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "user"), name="one_entry_for_each_person"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("tournament", "lot"), name="one_entry_for_each_lot"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("bot", ""), ("user__isnull", False)),
                    models.Q(("paid", 0), ("prize", 0), ("user", None), models.Q(("bot", ""), _negated=True)),
                    _connector="OR",
                ),
                name="a_person_or_an_unpaid_computer",
            ),
        ),
    ]
