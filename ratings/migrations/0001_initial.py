import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64, unique=True)),
                (
                    "pool",
                    models.CharField(
                        choices=[("full", "Full"), ("short", "Short"), ("solo", "Solo")], max_length=5
                    ),
                ),
                ("finished_at", models.DateTimeField()),
                ("party", models.CharField(max_length=100)),
                ("is_rated", models.BooleanField(help_text="It was played as a rated game.")),
                (
                    "is_counted",
                    models.BooleanField(help_text="It counts for leaderboards and, if rated, for ratings."),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["party", "finished_at"], name="game_by_party")],
            },
        ),
        migrations.CreateModel(
            name="Career",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deals", models.PositiveIntegerField(default=0)),
                ("contracts", models.PositiveIntegerField(default=0)),
                ("contracts_made", models.PositiveIntegerField(default=0)),
                ("contract_total", models.PositiveIntegerField(default=0)),
                ("marriages", models.PositiveIntegerField(default=0)),
                ("bolts", models.PositiveIntegerField(default=0)),
                ("barrels", models.PositiveIntegerField(default=0)),
                (
                    "pool",
                    models.CharField(
                        choices=[("full", "Full"), ("short", "Short"), ("solo", "Solo")], max_length=5
                    ),
                ),
                ("mu", models.FloatField(default=25.0)),
                ("sigma", models.FloatField(default=8.333333333333334)),
                ("rated_games", models.PositiveIntegerField(default=0)),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("points", models.BigIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="careers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("user", "pool"), name="one_career_a_pool")],
            },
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
                ("deals", models.PositiveIntegerField(default=0)),
                ("contracts", models.PositiveIntegerField(default=0)),
                ("contracts_made", models.PositiveIntegerField(default=0)),
                ("contract_total", models.PositiveIntegerField(default=0)),
                ("marriages", models.PositiveIntegerField(default=0)),
                ("bolts", models.PositiveIntegerField(default=0)),
                ("barrels", models.PositiveIntegerField(default=0)),
                ("seat", models.PositiveSmallIntegerField()),
                ("bot", models.CharField(blank=True, max_length=10)),
                ("place", models.PositiveSmallIntegerField()),
                ("score", models.IntegerField()),
                ("has_left", models.BooleanField(default=False)),
                ("points", models.IntegerField(default=0)),
                (
                    "rating",
                    models.IntegerField(help_text="The shown rating after a game that moved it.", null=True),
                ),
                ("rating_change", models.IntegerField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="ratings.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "seat"), name="one_result_a_seat"),
                    models.UniqueConstraint(fields=("user", "game"), name="one_result_a_person"),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("user__isnull", False), models.Q(("bot", ""), _negated=True), _connector="OR"
                        ),
                        name="result_has_a_player",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "pool",
                    models.CharField(
                        choices=[("full", "Full"), ("short", "Short"), ("solo", "Solo")], max_length=5
                    ),
                ),
                ("period", models.CharField(max_length=8)),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("points", models.BigIntegerField(default=0)),
                (
                    "rating",
                    models.IntegerField(
                        help_text="After the period's last rated game, if it had one.", null=True
                    ),
                ),
                ("is_provisional", models.BooleanField(default=True)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["pool", "period", "-rating", "user"], name="standing_by_rating"),
                    models.Index(fields=["pool", "period", "-points", "user"], name="standing_by_points"),
                    models.Index(fields=["pool", "period", "-wins", "user"], name="standing_by_wins"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "pool", "period"), name="one_standing_a_period")
                ],
            },
        ),
    ]
