import time

import pytest

from core.limits import LimitExceeded
from core.slots import Slots

PLACES = Slots("test", count=2)


@pytest.fixture
def clock(monkeypatch):
    now = [6000.0]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


def test_a_refusal_takes_no_place_and_a_release_frees_one(clock):
    first, _second, _anothers = PLACES.take(1), PLACES.take(1), PLACES.take(2)
    for _ in range(3):
        with pytest.raises(LimitExceeded):
            PLACES.take(1)

    first.release()
    first.release()

    PLACES.take(1)
    with pytest.raises(LimitExceeded):
        PLACES.take(1)


def test_the_place_of_a_crashed_holder_is_free_in_two_minutes_and_a_renewed_one_never(clock):
    living, _crashed = PLACES.take(1), PLACES.take(1)
    for _ in range(2):
        clock[0] += 45
        living.renew()
        with pytest.raises(LimitExceeded):
            PLACES.take(1)

    for _ in range(10):
        clock[0] += 45
        living.renew()

        newcomer = PLACES.take(1)
        with pytest.raises(LimitExceeded):
            PLACES.take(1)
        newcomer.release()
