"""What monitors ask each web process: /healthz, and /metrics for those who have the token."""

import asyncio
import shutil
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http import HTTPStatus

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.conf import settings
from django.db import connection
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Gauge, generate_latest

from core import full_disk
from core.outage_errors import OUTAGES
from games.tables.live.sweep import Sweep
from games.tables.models import LIVE, Health, Table

CHECK_SECONDS = 3
# Longer than the sweep waits before it tries a refused write again.
FULL_DISK_SECONDS = 10
LEAST_FREE_BYTES = 2**20

LIVE_TABLES = Gauge("thousand_live_tables", "Live tables in the whole portal.", ["status"])
HEALTHY_AGE = Gauge("thousand_pulse_age_seconds", "For how long people's clocks have been standing.")

# A query to a frozen server cannot be interrupted. It holds this thread, and no request waits for it.
_asker = ThreadPoolExecutor(1, "monitoring")


@require_safe
@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    database, layer = await asyncio.gather(
        _succeeds(_ask_database(Health.objects.exists)),
        _succeeds(channel_layers[DEFAULT_CHANNEL_LAYER].group_send("health", {"type": "probe"})),
    )
    checks = {"database": database, "disk": _has_room(), "layer": layer, "sweep": Sweep.is_well()}
    return JsonResponse(
        checks, status=HTTPStatus.OK if all(checks.values()) else HTTPStatus.SERVICE_UNAVAILABLE
    )


@require_safe
@never_cache
async def metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    if not (settings.METRICS_TOKEN and constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}")):
        raise Http404
    # The other figures matter most when the database is down.
    await _succeeds(_ask_database(_measure_tables))
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_PLAIN_0_0_4)


class MonitorsMiddleware(MiddlewareMixin):
    """Monitors ask a process directly, in plain HTTP and by any name. So they are answered at the door."""

    views = {"/healthz": healthz, "/metrics": metrics}

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        view = self.views.get(request.path_info)
        return async_to_sync(view)(request) if view else None


async def _succeeds(check: Awaitable[object]) -> bool:
    with suppress(TimeoutError, *OUTAGES):
        await asyncio.wait_for(check, CHECK_SECONDS)
        return True
    return False


def _ask_database(query: Callable[[], object]) -> Awaitable[None]:
    def ask() -> None:
        with closing(connection):
            query()

    return asyncio.wrap_future(_asker.submit(ask))


def _has_room() -> bool:
    """Free space alone would miss a quota, and PostgreSQL's disk. Refusals alone would miss a quiet night."""
    if full_disk.has_refused_since(time.monotonic() - FULL_DISK_SECONDS):
        return False
    return bool(settings.DATABASE_URL) or shutil.disk_usage(settings.DATA_DIR).free >= LEAST_FREE_BYTES


def _measure_tables() -> None:
    counts = dict(Table.objects.live().values_list("status").annotate(Count("pk")))
    for status in LIVE:
        LIVE_TABLES.labels(status).set(counts.get(status, 0))
    HEALTHY_AGE.set(max(0, (timezone.now() - Health.objects.now().healthy).total_seconds()))
