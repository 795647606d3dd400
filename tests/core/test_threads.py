"""What core/threads.py assumes of asgiref."""

import threading
from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import SyncToAsync, ThreadSensitiveContext, sync_to_async

from core.threads import release_request_thread, replace_shared_thread
from tests.clients import PATIENCE

sync_thread = sync_to_async(threading.current_thread)


async def test_sync_code_runs_on_the_thread_that_replaced_the_shared_one():
    usual = SyncToAsync.single_thread_executor
    with ThreadPoolExecutor(1) as ours:
        replace_shared_thread(ours)
        try:
            assert await sync_thread() is ours.submit(threading.current_thread).result()
        finally:
            replace_shared_thread(usual)


async def test_a_released_thread_ends_and_its_request_gets_another():
    async with ThreadSensitiveContext():
        first = await sync_thread()

        await release_request_thread()

        first.join(PATIENCE)
        assert not first.is_alive()
        assert await sync_thread() not in (first, threading.current_thread())
