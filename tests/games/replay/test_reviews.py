from datetime import timedelta

import pytest
from django.utils import timezone

from games.bots.review import Review, review
from games.replay import reviewer, reviews, tasks
from games.replay.models import SeatReview, Upload
from portal.celery import QUEUES, app
from tests.games.replay.games import BLUNDER, record_of
from tests.games.replay.test_uploads import upload
from tests.games.tables.tables import finish, race

pytestmark = pytest.mark.django_db


@pytest.fixture
def address(client):
    return upload(client, record_of(BLUNDER)).url.replace("replay", "review")


@pytest.fixture
def job(client, address):
    client.post(address)
    return SeatReview.objects.get()


def fall_silent():
    SeatReview.objects.update(held_until=timezone.now() - timedelta(seconds=1))


def test_looking_at_the_page_starts_nothing(client, address):
    assert "Start the review" in client.get(address).text
    assert not SeatReview.objects.exists()


def test_a_review_leads_to_the_position_where_its_mark_is_shown(client, address, job):
    assert 'hx-trigger="every 1s"' in client.get(address).text
    tasks.review_next()
    page = client.get(address)
    assert "hx-trigger" not in page.text
    mistake = page.context["findings"].mistakes[0]
    assert (mistake.place, mistake.played) == ("Deal 1, after the talon", "concede")
    assert "Played: concede." in client.get(mistake.url).text
    assert "Played:" not in client.get(mistake.url.replace("seat=0", "seat=1")).text
    assert "Played:" not in client.get(mistake.url.replace("move=3", "move=2")).text


@pytest.mark.parametrize("redis_url", ["", "redis://elsewhere"], ids=["embedded", "scaled out"])
def test_either_way_of_running_stores_the_same_review(job, settings, monkeypatch, redis_url):
    settings.REDIS_URL = redis_url
    monkeypatch.setattr(reviewer, "pool" if redis_url else "review", None)
    tasks.review_next()
    job.refresh_from_db()
    assert Review.from_dict(job.findings) == review(BLUNDER, 0)


def test_progress_comes_back_from_the_other_process():
    percents = []
    reviewer.review_in_pool(BLUNDER, 0, frozenset(), percents.append)
    assert percents == sorted(percents)
    assert any(0 < percent < 100 for percent in percents)


def test_asking_again_changes_nothing_and_costs_nothing(client, address, job):
    tasks.review_next()
    done = list(SeatReview.objects.values())
    for _each in range(reviews.NEW_REVIEWS.count + 1):
        assert client.post(address).status_code == 302
    tasks.review_next()
    assert list(SeatReview.objects.values()) == done


@pytest.mark.django_db(transaction=True)
def test_requests_and_workers_that_race_do_the_review_once(address):
    def ask():
        reviews.request_review(source=Upload.objects.get(), seat=0, address="here")

    assert race(ask, ask, ask) == [None] * 3
    assert race(tasks.review_next, tasks.review_next) == [None] * 2
    assert list(SeatReview.objects.values_list("attempts", "percent")) == [(1, 100)]


def test_a_dead_workers_review_is_taken_over_once_its_hold_ends(job):
    SeatReview.objects.update(attempts=1, held_until=timezone.now() + reviews.HOLD)
    tasks.review_next()
    assert SeatReview.objects.get().findings is None
    fall_silent()
    tasks.review_next()
    assert SeatReview.objects.get().findings["marks"]


def test_a_review_that_keeps_failing_is_given_up_and_may_be_asked_for_again(client, address, job):
    SeatReview.objects.update(seat=3)
    for _each in range(reviews.MAX_ATTEMPTS + 1):
        tasks.review_next()
    SeatReview.objects.update(seat=0)
    assert "could not be finished" in client.get(address).text
    client.post(address)
    tasks.review_next()
    assert "Costliest mistakes" in client.get(address).text


def test_new_reviews_are_limited_for_each_address(client, address):
    for _each in range(reviews.NEW_REVIEWS.count):
        reviews.NEW_REVIEWS.spend("127.0.0.1")
    assert client.post(address).status_code == 429
    assert not SeatReview.objects.exists()


def test_a_full_queue_refuses_and_a_short_one_says_how_long_it_is(client, address, job, monkeypatch):
    monkeypatch.setattr(reviews, "MAX_PENDING", 2)
    assert "Games ahead: 1." in client.post(f"{address}?seat=1", follow=True).text
    assert "Many games are waiting" in client.post(f"{address}?seat=2", follow=True).text
    assert SeatReview.objects.count() == 2


def test_uploads_leave_room_for_games_played_here(client, address, job, table, monkeypatch):
    monkeypatch.setattr(reviews, "MAX_PENDING_UPLOADS", 1)

    assert "Many games are waiting" in client.post(f"{address}?seat=1", follow=True).text
    assert "Games ahead: 1." in client.post(f"/tables/{finish(table).pk}/review/", follow=True).text


def test_reviews_have_a_queue_to_themselves():
    app.loader.import_default_modules()
    queue_of = {name: app.amqp.router.route({}, name)["queue"].name for name in app.tasks}

    assert [name for name, queue in queue_of.items() if queue == "reviews"] == [tasks.review_next.name]
    assert set(queue_of.values()) == set(QUEUES)


def test_a_game_in_play_cannot_be_reviewed(client, table):
    assert client.post(f"/tables/{table.pk}/review/").status_code == 403
    assert not SeatReview.objects.exists()
