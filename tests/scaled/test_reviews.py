import json

import redis

from games.replay import reviews, uploads
from tests.clients import eventually, fetch
from tests.cluster import inside
from tests.games.replay.games import BLUNDER, record_of


def ask_for_a_review():
    upload = uploads.keep_record(data=json.dumps(record_of(BLUNDER)).encode(), address="127.0.0.1")
    reviews.request_review(source=upload, seat=0, address="127.0.0.1")
    return upload.pk


def test_a_review_waits_for_a_worker_of_its_own_queue(cluster):
    page = f"{cluster.webs[0].url}/records/{inside(cluster, ask_for_a_review)}/review/?seat=0"

    with redis.Redis.from_url(cluster.redis.url) as broker:
        assert broker.llen("reviews") > 0
    assert "Costliest mistakes" not in fetch(page).text

    with cluster.worker("reviews"):
        eventually(lambda: "Costliest mistakes" in fetch(page).text)
