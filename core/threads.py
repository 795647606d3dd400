"""The threads on which asgiref runs synchronous code. Only this module reaches into its internals.

The public `ThreadSensitiveContext(executor=...)` does not serve: it refuses calls from any task that outlives
its block, as a task does that one socket starts for all.
"""

from asgiref.sync import SyncToAsync, sync_to_async
from django.db import connections


async def release_request_thread() -> None:
    """Django keeps a thread for each request's sync code, idle or not, and the thread keeps a connection.

    Once it is gone, asgiref starts another when the request next needs one.
    """
    request = SyncToAsync.thread_sensitive_context.get(None)
    if request is not None and request in SyncToAsync.context_to_thread_executor:
        await sync_to_async(connections.close_all)()
        SyncToAsync.context_to_thread_executor.pop(request).shutdown(wait=False)
