import random
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games.tables.models import Seat
from ratings import rebuilding, skill
from ratings.models import Career, Pool, Result, Standing
from ratings.services import Statistics, rating_of
from tests.games.tables import tables
from tests.ratings.games import finish, finisher, players

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]


def figures():
    return {
        model: sorted(
            model.objects.values_list(*(field.name for field in model._meta.fields if field.name != "id")),
            key=str,
        )
        for model in [Career, Standing, Result]
    }


def play_at_random(games):
    chance = random.Random(7)
    people = players("Anna", "Boris", "Vera", "Gleb")
    for number in range(games):
        pool = chance.choice(list(Pool))
        seated = chance.sample(people, chance.randint(2, 4))
        if pool == Pool.SOLO:
            seated[1:] = chance.choices(["easy", "medium"], k=2)
        finish(
            *(
                finisher(
                    each,
                    chance.randint(1, 3),
                    points=chance.randint(-9, 9),
                    statistics=Statistics(deals=number),
                )
                for each in seated
            ),
            pool=pool,
            rated=chance.random() < 0.8,
            # Across a week's and a month's end, and not in the order of recording.
            at=datetime(2026, 5, 30, tzinfo=UTC) + timedelta(hours=chance.randrange(72)),
        )


def test_a_rebuild_mends_the_totals_to_exactly_the_same_numbers(monkeypatch, capsys):
    monkeypatch.setattr(rebuilding, "BATCH", 16)
    play_at_random(100)
    before = figures()
    Career.objects.update(mu=0, wins=99)
    Standing.objects.filter(period="all").delete()
    Result.objects.exclude(rating=None).update(rating=1, rating_change=1)

    call_command("rebuild_ratings")

    assert figures() == before
    assert "Games replayed: 100." in capsys.readouterr().out


def test_a_rebuild_applies_a_new_estimate_of_a_computer_player(monkeypatch):
    (anna,) = players("Anna")
    finish(anna, "easy", "easy", pool=Pool.SOLO)
    before = rating_of(anna.pk, Pool.SOLO).value
    monkeypatch.setitem(skill.BOT_RATINGS, "easy", 1800)
    rebuilding.rebuild()
    assert anna.results.get().rating == rating_of(anna.pk, Pool.SOLO).value > before


def upgrade():
    loader, key = MigrationLoader(connection), ("ratings", "0002_rate_ties_as_the_mean")
    [operation] = loader.get_migration(*key).operations
    operation.code(loader.project_state(key).apps, None)


def test_the_upgrade_rates_old_ties_as_new_ones_are(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(skill, "after_game", skill._rated)  # the model's own draw
        play_at_random(40)
    old = figures()

    upgrade()
    upgraded = figures()
    rebuilding.rebuild()

    assert old != upgraded == figures()


@pytest.mark.parametrize("rate_again", [upgrade, rebuilding.rebuild])
def test_a_tables_seats_show_the_new_figures(trio, rate_again):
    tables.finish(tables.table_of(trio, is_rated=True))
    Result.objects.filter(place=2).update(place=1)

    rate_again()

    assert list(Seat.objects.values_list("rating", "rating_change")) == [(1506, 6), (1506, 6), (1487, -13)]
