"""What core/threads.py assumes of asgiref."""

import threading

from asgiref.sync import ThreadSensitiveContext, sync_to_async

from core.threads import release_request_thread
from tests.clients import PATIENCE

sync_thread = sync_to_async(threading.current_thread)


async def test_a_released_thread_ends_and_its_request_gets_another():
    async with ThreadSensitiveContext():
        first = await sync_thread()

        await release_request_thread()

        first.join(PATIENCE)
        assert not first.is_alive()
        assert await sync_thread() not in (first, threading.current_thread())
