"""Workers and beat: processes of their own when scaled out, threads when embedded."""

import secrets
import signal
import threading
from collections.abc import Sequence
from contextlib import suppress

from celery.worker import WorkController
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from core.jobs.beat import keep_beating
from portal.celery import QUEUES, app
from portal.serving import cluster

# Reviews may hold two, and a silent mail server and a silent push service one each.
THREADS = 6


def work(*, queues: Sequence[str] | None, concurrency: int | None) -> int:
    queues = queues or QUEUES
    _join_cluster()
    worker = app.Worker(
        hostname=f"{'+'.join(queues)}-{secrets.token_hex(3)}@%h",
        queues=queues,
        concurrency=concurrency,
        quiet=True,
        redirect_stdouts=False,
        # These three are chatter between workers, which nothing here listens to.
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
        ready_callback=lambda _consumer: print(f"A worker is running for: {', '.join(queues)}", flush=True),
    )
    worker.start()
    return int(worker.exitcode or 0)


def beat() -> int:
    _join_cluster()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        print("Beat is running.", flush=True)
        keep_beating()
    return 0


def start_in_threads() -> None:
    # With a limit on prefetching, a burst of tasks waits two seconds for each late acknowledgement.
    worker = WorkController(
        app=app, queues=QUEUES, pool="threads", concurrency=THREADS, prefetch_multiplier=0
    )
    for name, service in (("worker", worker.start), ("beat", keep_beating)):
        threading.Thread(target=service, name=name, daemon=True).start()


def _join_cluster() -> None:
    if not settings.REDIS_URL:
        raise ImproperlyConfigured(
            "Workers and beat need DATABASE_URL and REDIS_URL. Without those, `thousand serve` does it all."
        )
    # A pool's threads do not survive a fork, and its sockets must not. Each task connects for itself.
    cluster.do_without_pool()
    cluster.join()
