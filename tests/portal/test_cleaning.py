from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from accounts import blocking
from accounts.guests import create_guest
from accounts.models import Notification, User
from core.jobs.beat import beat
from core.models import Job
from games.lobby import matching
from games.lobby.models import Seeker, Standby
from games.tables import services
from games.tables.domain.clock import SLOW_CLOCKS
from games.tables.models import Preset, Table
from games.tables.models.terms import Terms
from portal import cleaning
from portal.jobs import clean_up
from ratings.models import Result
from tests.accounts.notifications.calls import call
from tests.games.tables.tables import (
    after_one_deal,
    client_of,
    finish,
    leave,
    open_table,
    person,
    table_of,
    tournament_table,
)
from tests.games.tournaments.builders import planned

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(cleaning, "BATCH", 2)
    monkeypatch.setattr(cleaning, "PAUSE_SECONDS", 0)


def clean_after(**delta):
    gap = timedelta(**delta)
    User.objects.update(date_joined=F("date_joined") - gap)
    Table.objects.update(created_at=F("created_at") - gap, finished_at=F("finished_at") - gap)
    Session.objects.update(expire_date=F("expire_date") - gap)
    Seeker.objects.update(seen_at=F("seen_at") - gap)
    clean_up.run("")


def solo_game(user):
    return leave(after_one_deal(open_table(user, ["me", "easy", "easy"])), user)


def test_beat_runs_it():
    beat()
    assert Job.objects.filter(name=clean_up.name).exists()


def test_guests_who_never_played_go_after_a_month():
    anna, reported, entrant, *_idle = person("Anna"), *(create_guest() for _ in range(7))
    blocking.report(author=anna, player=reported, reason="abuse", address="here")
    organiser = planned([entrant]).organiser

    clean_after(days=29)
    assert User.objects.count() == 9
    clean_after(days=2)
    assert set(User.objects.all()) == {anna, reported, entrant, organiser}


def test_a_guest_goes_with_their_solo_games_after_a_year_unless_a_game_is_somebody_elses():
    anna, loner, sociable, playing = person("Anna"), create_guest(), create_guest(), create_guest()
    solo_game(loner)
    shared = finish(table_of([anna, sociable, person("Boris")]))
    kept = {shared, solo_game(anna), open_table(playing, ["me", "easy", "easy"])}

    clean_after(days=364)
    assert Table.objects.count() == 4
    clean_after(days=2)

    assert set(User.objects.filter(is_guest=True)) == {sociable, playing}
    assert set(Table.objects.all()) == kept
    assert Result.objects.count() == 6


def test_a_dead_table_goes_after_a_week_unless_something_points_to_it():
    people = anna, boris, _vera = [person(name) for name in ("Anna", "Boris", "Vera")]
    finished = finish(table_of(people))
    tournament = tournament_table(players=people, terms=Terms(), owner_path="/e/")
    rematch, staked, reported = (
        services.rematch(table_id=finished.pk, user=anna),
        open_table(anna, stake=5),
        open_table(anna),
    )
    blocking.report(author=boris, player=anna, reason="abuse", table_key=reported.pk, address="here")
    for table in [tournament, rematch, staked, reported, *(open_table(anna) for _ in range(3))]:
        services.void_table(table_id=table.pk)
    live = open_table(anna)

    clean_after(days=6)
    assert Table.objects.count() == 9
    clean_after(days=2)
    assert set(Table.objects.all()) == {finished, tournament, rematch, staked, reported, live}


def test_sessions_go_when_they_expire_and_seekers_after_an_hour():
    anna = person("Anna")
    client_of(anna)
    matching.seek(user=anna, preset=Preset.objects.default())

    clean_after(minutes=59)
    assert (Session.objects.count(), Seeker.objects.count()) == (1, 1)
    clean_after(minutes=2)
    assert (Session.objects.count(), Seeker.objects.count()) == (1, 0)
    Session.objects.update(expire_date=timezone.now())
    clean_up.run("")
    assert not Session.objects.exists()


def test_slow_and_paused_games_outlast_their_guests_sessions():
    guests = [create_guest() for _ in range(2)]
    tables = [table_of(guests, clock=SLOW_CLOCKS["3d"]), table_of(guests)]
    services.ask_to_pause(table_id=tables[1].pk, user_id=guests[0].pk)

    clean_after(days=4000)

    assert set(Table.objects.filter(status="playing", seats__user__in=guests)) == set(tables)


def test_notifications_go_after_thirty_days_unless_they_still_hold_and_so_do_lapsed_standbys(anna, boris):
    now = timezone.now()
    for key, age, until in [("old", 31, now), ("recent", 29, now), ("holding", 31, now + timedelta(days=1))]:
        call(anna, key=key, until=until)
        Notification.objects.filter(key=key).update(made_at=now - timedelta(days=age))
    Standby.objects.create(user=anna, until=now)
    Standby.objects.create(user=boris, until=now + timedelta(hours=1))

    clean_up.run("")

    assert set(Notification.objects.values_list("key", flat=True)) == {"recent", "holding"}
    assert Standby.objects.get().user == boris
