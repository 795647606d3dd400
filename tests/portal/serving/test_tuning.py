import asyncio
import gc
import weakref

import pytest

from portal.serving import tuning
from tests.clients import PATIENCE


class Closed:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize(("seconds", "body_bytes"), [(0, 0), (600, 65 * 2**20)])
async def test_old_garbage_is_freed_in_time_or_once_there_is_much_of_it(monkeypatch, seconds, body_bytes):
    monkeypatch.setattr(tuning, "FULL_COLLECTION_SECONDS", seconds)
    request, freed, collector = Closed(), asyncio.Event(), tuning.Collector()
    weakref.finalize(request, freed.set)
    gc.collect()
    del request
    collector.note_request(body_bytes)
    assert not freed.is_set()

    collecting = asyncio.create_task(collector.run())
    await asyncio.wait_for(freed.wait(), PATIENCE)
    collecting.cancel()
