import datetime

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.tables.models.tables
import games.wording.payouts
import games.wording.players


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Pulse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.CharField(editable=False, max_length=20, primary_key=True, serialize=False)),
                ("record", models.TextField()),
                ("uploaded_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Preset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40, unique=True, verbose_name="name in English")),
                ("name_ru", models.CharField(blank=True, max_length=40, verbose_name="name in Russian")),
                (
                    "convention_values",
                    models.JSONField(default=dict, editable=False, verbose_name="conventions"),
                ),
                (
                    "adjustable",
                    models.JSONField(
                        blank=True, default=list, verbose_name="conventions that a host may change"
                    ),
                ),
                (
                    "payout",
                    models.CharField(
                        choices=games.wording.payouts.method_choices,
                        default="shortfall",
                        max_length=9,
                        verbose_name="payout method",
                    ),
                ),
                ("min_stake", models.PositiveIntegerField(default=0, verbose_name="lowest stake")),
                (
                    "max_stake",
                    models.PositiveIntegerField(
                        default=0, help_text="0 allows no stakes.", verbose_name="highest stake"
                    ),
                ),
                (
                    "clocks",
                    models.CharField(
                        default="30+120 15+60 60+300",
                        help_text="Seconds for a move + seconds in the bank, set apart by spaces. The first is the usual one.",
                        max_length=80,
                        verbose_name="clocks",
                    ),
                ),
                (
                    "may_be_rated",
                    models.BooleanField(
                        default=True,
                        help_text="A table stays rated if its host changes only the nine classic conventions.",
                        verbose_name="may be rated",
                    ),
                ),
                (
                    "is_default",
                    models.BooleanField(
                        default=False,
                        help_text="Used by “Play now”. Choosing it here takes it from the other.",
                        verbose_name="default",
                    ),
                ),
                (
                    "is_retired",
                    models.BooleanField(
                        default=False,
                        help_text="Not offered for new tables. Existing tables play on.",
                        verbose_name="retired",
                    ),
                ),
            ],
            options={
                "verbose_name": "preset",
                "verbose_name_plural": "presets",
                "ordering": ["-is_default", "id"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_default", True)),
                        fields=("is_default",),
                        name="one_default_preset",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("is_default", True), ("is_retired", True), _negated=True),
                        name="the_default_is_offered",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("min_stake__lte", models.F("max_stake"))),
                        name="stake_limits_in_order",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Table",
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
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for players"),
                            ("playing", "In play"),
                            ("finished", "Finished"),
                            ("cancelled", "Called off"),
                        ],
                        default="waiting",
                        max_length=9,
                        verbose_name="status",
                    ),
                ),
                ("convention_values", models.JSONField(verbose_name="conventions")),
                ("size", models.PositiveSmallIntegerField()),
                ("turn_seconds", models.PositiveSmallIntegerField()),
                ("bank_seconds", models.PositiveSmallIntegerField()),
                ("has_clock", models.BooleanField(default=True)),
                ("stake", models.PositiveIntegerField(default=0, verbose_name="stake")),
                (
                    "payout",
                    models.CharField(
                        choices=games.wording.payouts.method_choices,
                        max_length=9,
                        verbose_name="payout method",
                    ),
                ),
                ("is_rated", models.BooleanField(default=False, verbose_name="rated")),
                ("is_public", models.BooleanField(default=False, verbose_name="in the lobby")),
                ("event_path", models.CharField(blank=True, max_length=60)),
                ("is_sealed", models.BooleanField(default=False)),
                (
                    "secret",
                    models.CharField(
                        default=games.tables.models.tables.new_secret, editable=False, max_length=64
                    ),
                ),
                ("snapshot", models.TextField(blank=True, editable=False)),
                ("redeals", models.PositiveSmallIntegerField(default=0)),
                ("seq", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("waiting_since", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(null=True)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("finished_at", models.DateTimeField(null=True, verbose_name="finished")),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="host",
                    ),
                ),
                (
                    "preset",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tables.preset",
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
                "verbose_name_plural": "tables",
            },
        ),
        migrations.CreateModel(
            name="Seeker",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("rating", models.IntegerField()),
                ("since", models.DateTimeField(default=django.utils.timezone.now)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "preset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seekers",
                        to="tables.preset",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveSmallIntegerField(verbose_name="seat")),
                (
                    "bot",
                    models.CharField(
                        blank=True,
                        choices=games.wording.players.level_choices,
                        max_length=6,
                        verbose_name="computer player",
                    ),
                ),
                ("bot_number", models.PositiveSmallIntegerField(default=0)),
                ("word", models.CharField(blank=True, max_length=32)),
                ("rating", models.SmallIntegerField(null=True)),
                ("is_provisional", models.BooleanField(default=False)),
                ("bank", models.DurationField(default=datetime.timedelta, verbose_name="time bank")),
                ("has_arrived", models.BooleanField(default=True)),
                ("away_since", models.DateTimeField(null=True, verbose_name="away since")),
                ("left_at", models.DateTimeField(null=True, verbose_name="left")),
                ("score", models.SmallIntegerField(null=True, verbose_name="score")),
                ("place", models.PositiveSmallIntegerField(null=True, verbose_name="place")),
                ("rating_change", models.SmallIntegerField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "verbose_name": "seat",
                "verbose_name_plural": "seats",
                "ordering": ["index"],
            },
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "table", "seq", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("deal", "Deal"), ("move", "Move"), ("end", "End")], max_length=4
                    ),
                ),
                ("text", models.CharField(blank=True, max_length=80)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("text", models.CharField(blank=True, max_length=200)),
                ("phrase", models.CharField(blank=True, max_length=16)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="chat", to="tables.table"
                    ),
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
                        to="tables.upload",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="tables_due"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["status", "created_at"], name="tables_by_status"),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                condition=models.Q(("event_path", "")), fields=("secret",), name="a_secret_is_used_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("due_at__isnull", False),
                    models.Q(("status__in", ("waiting", "playing")), _negated=True),
                    _connector="OR",
                ),
                name="a_live_table_has_a_due_time",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("left_at__isnull", False)), fields=["user", "left_at"], name="seats_left"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "index"), name="one_seat_at_each_place"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "user"), name="one_seat_for_each_person"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("user", None), ("bot", ""), _connector="OR"),
                name="a_person_or_a_computer",
            ),
        ),
        migrations.AddIndex(
            model_name="seatreview",
            index=models.Index(
                condition=models.Q(("held_until__isnull", False)),
                fields=["held_until"],
                name="reviews_pending",
            ),
        ),
        migrations.AddConstraint(
            model_name="seatreview",
            constraint=models.UniqueConstraint(fields=("table", "seat"), name="one_review_for_each_seat"),
        ),
        migrations.AddConstraint(
            model_name="seatreview",
            constraint=models.UniqueConstraint(
                fields=("upload", "seat"), name="one_review_for_each_uploaded_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seatreview",
            constraint=models.CheckConstraint(
                condition=models.Q(("table__isnull", True), ("upload__isnull", True), _connector="XOR"),
                name="a_review_is_of_one_game",
            ),
        ),
    ]
