import pytest

from core.jobs import leases
from core.jobs.definitions import DEFINITIONS
from core.realtime import partials
from games.bots.review import Review, review
from games.replay import jobs, reviewer, reviews
from games.replay.models import SeatReview, Upload
from tests.core.test_jobs import work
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


@pytest.fixture(autouse=True)
def in_this_process(settings):
    settings.JOBS_COMPUTE_IN_POOL = False


def test_looking_at_the_page_starts_nothing(client, address):
    assert "Start the review" in client.get(address).text
    assert not SeatReview.objects.exists()


def test_a_review_leads_to_the_position_where_its_mark_is_shown(client, address, job):
    assert 'data-topic="review"' in client.get(address).text
    work("reviews")
    page = client.get(address)
    assert "data-topic" not in page.text
    mistake = page.context["findings"].mistakes[0]
    assert (mistake.place, mistake.played) == ("Deal 1, after the talon", "concede")
    assert "Played: concede." in client.get(mistake.url).text
    assert "Played:" not in client.get(mistake.url.replace("seat=0", "seat=1")).text
    assert "Played:" not in client.get(mistake.url.replace("move=3", "move=2")).text


@pytest.mark.long
@pytest.mark.parametrize(("in_pool", "unused"), [(True, "review"), (False, "pool")])
def test_either_way_of_running_stores_the_same_review(job, settings, monkeypatch, in_pool, unused):
    settings.JOBS_COMPUTE_IN_POOL = in_pool
    monkeypatch.setattr(reviewer, unused, None)
    work("reviews")
    job.refresh_from_db()
    assert Review.from_dict(job.findings) == review(BLUNDER, 0)


def test_progress_comes_back_from_the_other_process():
    percents = []
    reviewer.review_in_pool(BLUNDER, 0, frozenset(), percents.append)
    assert percents == sorted(percents)
    assert any(0 < percent < 100 for percent in percents)


def test_asking_again_changes_nothing_and_costs_nothing(client, address, job):
    work("reviews")
    done = list(SeatReview.objects.values())
    for _each in range(reviews.NEW_REVIEWS.count + 1):
        assert client.post(address).status_code == 302
    work("reviews")
    assert list(SeatReview.objects.values()) == done


@pytest.mark.django_db(transaction=True)
def test_requests_and_workers_that_race_do_the_review_once(address, monkeypatch):
    runs = []
    monkeypatch.setattr(
        reviewer, "review", lambda *given, **options: runs.append(1) or review(*given, **options)
    )

    def ask():
        reviews.request_review(source=Upload.objects.get(), seat=0, address="here")

    assert race(ask, ask, ask) == [None] * 3
    assert race(*[lambda: work("reviews")] * 2) == [None] * 2
    assert (len(runs), SeatReview.objects.get().percent) == (1, 100)


def test_a_dead_workers_review_is_taken_over_once_its_lease_ends(job):
    leases.take("reviews")
    work("reviews")
    assert SeatReview.objects.get().findings is None
    work("reviews", minutes=1)
    assert SeatReview.objects.get().findings["marks"]


def test_a_review_that_keeps_failing_is_given_up_and_may_be_asked_for_again(client, address, job):
    SeatReview.objects.update(seat=3)
    for _each in range(4):
        assert SeatReview.objects.get().is_pending
        work("reviews", minutes=1)
    SeatReview.objects.update(seat=0)
    assert "could not be finished" in client.get(address).text
    client.post(address)
    work("reviews")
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


def test_reviews_share_their_queue_only_with_other_analysis(job):
    work("default")
    assert SeatReview.objects.get().is_pending
    sharing = {name for name, each in DEFINITIONS.items() if each.queue == "reviews"}
    assert sharing == {jobs.review.name, "puzzles.search_game", "puzzles.collect_mistakes"}


def test_an_open_page_is_told_its_place_its_progress_and_the_result(
    connect, client, address, job, monkeypatch
):
    monkeypatch.setattr(partials, "GATHERING_SECONDS", 0)
    client.post(f"{address}?seat=1")
    first, second = (connect(f"/ws/?review={job.upload_id}:{seat}") for seat in (0, 1))
    assert "Games ahead: 1." in second.receive()
    assert 'value="0"' in first.receive()

    jobs.note(job.pk, percent=40)
    assert 'value="40"' in first.receive()

    jobs.review.run(job.pk)
    assert "data-topic" not in first.until("Costliest mistakes")[-1]
    assert "going through the game" in second.receive()
    for about in (f"{job.upload_id}:2", f"{job.upload_id}:x", f"{job.pk}:0", "%00:0"):
        assert not connect(f"/ws/?review={about}").is_open


def test_a_game_in_play_cannot_be_reviewed(client, table):
    assert client.post(f"/tables/{table.pk}/review/").status_code == 403
    assert not SeatReview.objects.exists()
