"""With nobody calling `advance`, events and timers alone drive a tournament."""

from datetime import timedelta

import pytest

from core.models import Job
from games.tables import services as tables
from games.tables.models import Table
from games.tournaments import jobs, services
from games.tournaments.models import Format, Status, Tournament
from games.tournaments.services import scoring
from tests.core.test_jobs import work
from tests.games.tournaments.builders import fresh, matches, planned, play, soon, started

pytestmark = pytest.mark.django_db


@pytest.fixture
def after(clock):
    def let_pass(tournament, **delta):
        clock.tick(**delta)
        work()
        return fresh(tournament)

    return let_pass


def test_a_tournament_runs_from_its_start_to_its_end(after, monkeypatch):
    monkeypatch.setattr(scoring, "GAMES_AT_ONCE", 1)
    tournament = planned(bots=6, rounds=2, starts_at=soon(10), break_seconds=60)
    assert after(tournament, seconds=599).status == Status.COMING
    assert after(tournament, seconds=1).status == Status.PLAYING
    for status in (Status.BREAK, Status.FINISHED):
        for match in matches(tournament):
            play(match)
        assert after(tournament, seconds=1).status == status
        assert after(tournament, seconds=60).round == 2

    after(tournament, hours=1)
    assert not Job.objects.exists()


def test_the_timer_follows_a_pause_and_added_time(after):
    tournament = started(bots=3, deals=6, round_minutes=10)
    services.pause(tournament_id=tournament.pk)
    after(tournament, minutes=30)
    assert not Job.objects.exists()
    services.resume(tournament_id=tournament.pk)
    services.add_time(tournament_id=tournament.pk, extra=timedelta(minutes=5))

    after(tournament, minutes=14)
    assert Table.objects.get().conventions.deal_limit == 6
    after(tournament, minutes=1)
    assert Table.objects.get().conventions.deal_limit == 1


def test_a_start_waits_for_a_web_process_and_then_needs_no_reminder(after):
    tournament = planned(bots=3, starts_at=soon(10))
    tables.note_health()
    assert after(tournament, minutes=10).status == Status.COMING
    tables.note_health()
    assert after(tournament, seconds=1).status == Status.PLAYING


def test_a_duplicate_round_that_a_restore_voids_gets_one_set_of_new_cards(after):
    tournament = started(bots=9, format=Format.DUPLICATE)
    tables.after_restore()
    after(tournament, seconds=1)

    assert len({(match.table.status, match.table.secret) for match in matches(tournament)}) == 1
    assert Table.objects.live().count() == 3


def test_the_backstop_finds_what_has_no_job_and_otherwise_only_reads(after, django_assert_num_queries):
    Tournament.objects.all().delete()
    tournament = planned(bots=3, starts_at=soon(10))
    Job.objects.all().delete()
    with django_assert_num_queries(1):
        jobs.backstop.run("")

    after(tournament, seconds=595)
    jobs.backstop.run("")
    assert after(tournament, seconds=0).status == Status.COMING
    assert after(tournament, seconds=5).status == Status.PLAYING
