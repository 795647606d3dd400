"""The threads on which sockets' moves are made.

Channels has one thread for all sockets, which suits SQLite's one writer. With a database server, every table
would queue there behind another's round trips, or its wait for a lock.
"""

from concurrent.futures import ThreadPoolExecutor

from channels.db import database_sync_to_async
from django.conf import settings

from games.tables import services

# Leaves most of the pool's ten connections to pages and the sweep.
THREADS = 4

make_move = database_sync_to_async(
    services.make_move,
    thread_sensitive=not settings.DATABASE_URL,
    executor=ThreadPoolExecutor(THREADS, "moves") if settings.DATABASE_URL else None,
)
