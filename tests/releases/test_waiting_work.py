"""What waited in 1.0.0's own two queues is done by jobs after the upgrade."""

import json

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.replay.models import SeatReview
from tests.core.test_jobs import work
from tests.games.replay.games import BLUNDER, record_of

BEFORE_JOBS = [("accounts", "0004_log_cancelled_tournaments"), ("replay", "0001_initial")]


@pytest.mark.long
def test_waiting_mail_and_reviews_are_done_and_ended_reviews_stay(transactional_db, mailoutbox, settings):
    settings.JOBS_COMPUTE_IN_POOL = False
    executor = MigrationExecutor(connection)
    executor.migrate(BEFORE_JOBS)
    old = executor.loader.project_state(BEFORE_JOBS).apps
    try:
        old.get_model("accounts", "Letter").objects.create(to="anna@example.com", subject="Hi", body="A link")
        upload = old.get_model("replay", "Upload").objects.create(
            id="1", record=json.dumps(record_of(BLUNDER))
        )
        upload.reviews.create(seat=0, attempts=1, percent=30)
        upload.reviews.create(seat=1, held_until=None, findings={"as": "stored"})
        upload.reviews.create(seat=2, held_until=None)
    finally:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())

    work("default")
    work("reviews")

    waiting, stored, failed = SeatReview.objects.order_by("seat")
    assert [(mail.to, mail.body) for mail in mailoutbox] == [(["anna@example.com"], "A link")]
    assert waiting.findings["marks"]
    assert (stored.findings, failed.has_failed) == ({"as": "stored"}, True)
