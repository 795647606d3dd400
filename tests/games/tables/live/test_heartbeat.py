from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.tables import services
from games.tables.live.heartbeat import Heartbeat
from games.tables.models import Health, WebProcess
from games.tables.services.downtime import BEAT
from tests.games.tables.tables import fresh, table_of


class Process:
    """Its heartbeat, on a clock that the test turns."""

    def __init__(self):
        self.now = 0.0
        self.heartbeat = Heartbeat(lambda: self.now)

    def run(self, seconds, *, is_deaf=False):
        """Returns for how long it was well."""
        beats = 0
        for _beat in range(int(seconds / BEAT)):
            self.now += BEAT
            number = self.heartbeat.beat()
            beats += self.heartbeat.is_well()
            if not is_deaf:
                self.heartbeat.hear(number)
        return beats * BEAT


def test_a_process_waits_for_pages_to_reconnect_after_its_start():
    process = Process()

    assert (process.run(3), process.run(60)) == (0, 60)


def test_one_lost_message_makes_a_process_unwell_for_a_while():
    process = Process()
    process.run(5)
    process.run(BEAT, is_deaf=True)
    process.run(BEAT)

    assert (process.run(3), process.run(60)) == (0, 60)


def test_a_process_that_cannot_hear_itself_is_never_well():
    process = Process()
    process.run(5)
    process.run(1, is_deaf=True)

    assert (process.run(60, is_deaf=True), process.heartbeat.silence()) == (0, 61)


def cluster_of(count, **tables):
    names = [f"p{number:02}" for number in range(count)]
    for name in reversed(names):
        services.note_beat(name=name, is_well=True, tables=tables.get(name, []))


def fall_silent(*names, seconds):
    WebProcess.objects.filter(pk__in=names).update(beat_at=F("beat_at") - timedelta(seconds=seconds))
    # However slow the machine, the others have just been heard.
    WebProcess.objects.exclude(pk__in=names).update(beat_at=timezone.now() + timedelta(minutes=1))


def clocks_run(name="p00"):
    before = Health.objects.get().healthy_at
    services.note_beat(name=name, is_well=True)
    return Health.objects.get().healthy_at > before


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("processes", "silent", "do_run"),
    [(2, 1, False), (4, 1, False), (5, 1, True), (16, 3, True), (16, 4, False)],
)
def test_all_clocks_stand_only_if_a_quarter_of_the_processes_are_late(db, processes, silent, do_run):
    services.note_health()
    cluster_of(processes)

    fall_silent(*[f"p{number:02}" for number in range(1, silent + 1)], seconds=1.5)

    assert clocks_run() == do_run


@pytest.mark.postgres
def test_clocks_go_on_without_a_dead_process_and_the_next_by_name_keeps_them(db):
    cluster_of(2)
    fall_silent("p00", seconds=14)

    assert [clocks_run("p01"), clocks_run("p01")] == [False, True]
    assert [process.name for process in WebProcess.objects.all()] == ["p01"]


def test_any_process_but_the_first_writes_one_row_and_reads_one(db, django_assert_num_queries):
    cluster_of(16)
    fall_silent(seconds=0)

    with django_assert_num_queries(2) as made:
        services.note_beat(name="p07", is_well=True)

    assert not any("tables_health" in query["sql"] for query in made)


@pytest.mark.postgres
def test_only_the_tables_of_a_process_in_trouble_are_owed_time_and_only_once(people):
    hit, spared = table_of(people[:2]), table_of(people[2:])
    cluster_of(5, p01=[spared.pk], p03=[hit.pk, "gone"])
    fall_silent("p03", seconds=3)

    owed = [services.note_beat(name="p00", is_well=True).owed_time for _beat in range(2)]

    assert owed == [(hit.pk,), ()]


def test_time_for_a_fault_goes_to_every_bank_but_does_not_pile_up(table):
    for _fault in range(3):
        services.give_time(table_id=table.pk)

    assert [seat.bank for seat in fresh(table).roster] == [timedelta(seconds=135)] * 3
    assert fresh(table).due_at == table.due_at + timedelta(seconds=15)


def test_downtime_includes_the_time_that_it_took_to_notice(db):
    cluster_of(1)
    Health.objects.update(healthy_at=timezone.now() - timedelta(minutes=1))

    assert services.note_beat(name="p00", is_well=True).was_down
    health = Health.objects.get()

    assert 61.5 <= health.downtime.total_seconds() < 90
