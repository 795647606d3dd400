import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.limits import Limit, LimitExceeded, client_address
from tests.accounts.visitors import visit

TWICE = Limit("twice", count=2, seconds=60)


def wait_needed(limit, key):
    try:
        limit.spend(key)
    except LimitExceeded as refusal:
        return refusal.retry_after
    return 0


def test_a_refusal_says_when_the_window_closes(monkeypatch):
    waits = []
    for second in [0, 10, 15, 59.5, 60]:
        monkeypatch.setattr(time, "time", lambda second=second: 1000 + second)
        waits.append(wait_needed(TWICE, "key"))
    assert waits == [0, 0, 45, 1, 0]


def test_keys_and_limits_count_apart():
    assert [bool(wait_needed(TWICE, "ключ " * 99)) for _ in range(3)] == [False, False, True]
    assert wait_needed(TWICE, 7) == 0
    assert wait_needed(Limit("other", 2, 60), "ключ " * 99) == 0


def test_threads_cannot_overspend():
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(wait_needed, [TWICE] * 200, ["key"] * 200)).count(0) == 2


@pytest.mark.parametrize(
    ("peer", "address"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8::1:2:3:4", "2001:db8::/64"),
        ("", "unknown"),
    ],
)
def test_the_address_is_the_peers_whatever_the_headers_say(peer, address):
    request = visit(peer)
    request.META["HTTP_X_FORWARDED_FOR"] = "203.0.113.9"
    assert client_address(request) == address
