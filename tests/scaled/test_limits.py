import redis
from django.core.cache import cache

from core.limits import count_one
from tests.cluster import Redis


def test_a_counter_that_lapses_while_it_is_raised_still_has_an_end(tmp_path, settings, monkeypatch):
    exists = redis.Redis.exists

    def lapse_after_looking(client, key):
        return exists(client, key) and client.delete(key)

    with Redis(tmp_path) as server, redis.from_url(server.url) as client:
        settings.CACHES = {
            "default": {"BACKEND": "portal.backends.caches.SharedCache", "LOCATION": server.url}
        }
        count_one("counter", seconds=600)
        monkeypatch.setattr(redis.Redis, "exists", lapse_after_looking)

        assert count_one("counter", seconds=600) == 1
        assert client.ttl(cache.make_key("counter")) > 0
