import threading
from datetime import timedelta

import pytest
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from core.jobs import beat, enqueue, every, job, leases, next_beat, queue
from core.jobs.definitions import DEFINITIONS
from core.models import Job
from portal.celery import QUEUES
from tests.clients import PATIENCE, eventually
from tests.games.tables.tables import race

pytestmark = pytest.mark.django_db


def work(name="default", **later):
    """Let this much time pass for the jobs, and then do all that are ready."""
    Job.objects.update(due_at=F("due_at") - timedelta(**later))
    while queue.run_next(name):
        pass


@pytest.fixture(autouse=True)
def forget_the_tests_jobs():
    yield
    DEFINITIONS.pop("test", None)


@pytest.fixture
def woken(monkeypatch):
    queues = []
    monkeypatch.setattr(queue.work, "apply_async", lambda _arguments, queue, **_: queues.append(queue))
    return queues


@pytest.fixture
def done():
    return []


@pytest.fixture
def note(done):
    return job("test")(done.append)


def test_every_job_has_a_queue_that_workers_serve():
    assert {each.queue for each in DEFINITIONS.values()} == set(QUEUES) - {"bots"}


def test_a_job_shares_the_fate_of_its_transaction(transactional_db, note, done, woken):
    with transaction.atomic():
        enqueue(note, "undone")
        transaction.set_rollback(True)
    with transaction.atomic():
        enqueue(note, "kept")
        assert woken == []
    work()

    assert (done, woken, Job.objects.count()) == (["kept"], ["default"], 0)


def test_jobs_go_oldest_first_and_twins_share_a_run(note, done):
    for key in "abab":
        enqueue(note, key)
    work()
    assert done == ["a", "b"]


def test_a_timer_is_one_row_and_outlives_an_earlier_run(note, done):
    at = timezone.now() + timedelta(minutes=5)
    for _each in range(3):
        enqueue(note, at=at)
    enqueue(note)
    work(minutes=4)
    assert (len(done), Job.objects.count()) == (1, 1)
    work(minutes=1)
    assert len(done) == 2


def test_a_job_that_is_enqueued_while_it_runs_runs_again_afterwards(done):
    @job("test")
    def again(key):
        if not done:
            enqueue(again)
        done.append(queue.run_next("default"))

    enqueue(again)
    work()
    assert done == [False, False]


def test_a_dead_workers_job_is_taken_over_when_its_lease_ends(note, done):
    enqueue(note, "a")
    dead = leases.take("default")
    work(seconds=5)
    assert done == []
    work(seconds=leases.LEASE.seconds)
    assert (done, leases.held(dead).exists()) == (["a"], False)


def test_errors_and_deaths_both_count_as_attempts(done):
    @job("test", max_attempts=3, give_up=lambda key: done.append("gave up"))
    def broken(key):
        done.append("tried")
        raise ValueError

    enqueue(broken)
    leases.take("default")
    for _each in range(5):
        work(minutes=1)
    assert (done, Job.objects.count()) == (["tried", "tried", "gave up"], 0)


def test_a_living_worker_renews_its_lease(transactional_db, monkeypatch, done):
    monkeypatch.setattr(leases, "RENEWALS", 300)

    @job("test")
    def long(key):
        ends = Job.objects.get().due_at
        done.append(eventually(Job.objects.filter(due_at__gt=ends).exists))

    enqueue(long)
    work()
    assert done == [True]


@pytest.mark.parametrize(("keys", "at_once", "taken"), [("aaaa", None, 1), ("abcd", 2, 2), ("abcd", None, 4)])
def test_workers_that_race_take_no_more_than_may_run_at_once(transactional_db, done, keys, at_once, taken):
    bounded = job("test", at_once=at_once)(print)
    for key in keys:
        enqueue(bounded, key)

    assert race(*[lambda: done.append(leases.take("default"))] * 4) == [None] * 4

    assert len({each.pk for each in done if each}) == sum(map(bool, done)) == taken


@pytest.mark.row_locks
def test_enqueuing_waits_neither_for_the_running_job_nor_for_another_enqueuer(transactional_db, done):
    meeting = threading.Barrier(3, timeout=PATIENCE)

    @job("test")
    @transaction.atomic
    def step(key):
        list(Job.objects.select_for_update())
        add()

    @transaction.atomic
    def add():
        enqueue(step, at=next_beat())
        meeting.wait()

    enqueue(step)
    assert race(lambda: queue.run_next("default"), add, add) == [True, None, None]
    assert (meeting.broken, Job.objects.count()) == (False, 3)


def test_beat_repeats_a_periodic_job_and_otherwise_only_reads(done, woken, django_assert_num_queries):
    every(timedelta(seconds=5), "test")(lambda: done.append("ran"))
    for runs in range(2):
        beat.beat()
        with django_assert_num_queries(2) as queries:
            beat.beat()
        assert all(query["sql"].startswith("SELECT") for query in queries)
        assert len(woken) == len(done) == runs

        Job.objects.filter(name="test").update(due_at=timezone.now())
        beat.beat()
        work()
    assert (woken, done) == (["default"] * 2, ["ran"] * 2)
