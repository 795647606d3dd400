"""What monitors ask each web process: /healthz, and /metrics for those who have the token."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from http import HTTPStatus

from channels import DEFAULT_CHANNEL_LAYER
from channels.db import database_sync_to_async
from channels.layers import channel_layers
from django.conf import settings
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Gauge, generate_latest

from games.tables import timing
from games.tables.models import LIVE, Pulse, Table
from games.tables.outages import OUTAGES
from games.tables.sweep import Sweep

CHECK_SECONDS = 3

LIVE_TABLES = Gauge("thousand_live_tables", "Live tables in the whole portal.", ["status"])
PULSE_AGE = Gauge("thousand_pulse_age_seconds", "For how long people's clocks have been standing.")


@require_safe
@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    database, layer = await asyncio.gather(
        _succeeds(database_sync_to_async(Pulse.objects.exists)()),
        _succeeds(channel_layers[DEFAULT_CHANNEL_LAYER].group_send("health", {"type": "probe"})),
    )
    checks = {"database": database, "layer": layer, "sweep": Sweep.is_well()}
    return JsonResponse(
        checks, status=HTTPStatus.OK if all(checks.values()) else HTTPStatus.SERVICE_UNAVAILABLE
    )


async def _succeeds(check: Awaitable[object]) -> bool:
    with suppress(TimeoutError, *OUTAGES):
        await asyncio.wait_for(check, CHECK_SECONDS)
        return True
    return False


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    if not (settings.METRICS_TOKEN and constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}")):
        raise Http404
    # The other figures matter most when the database is down.
    with suppress(*OUTAGES):
        counts = dict(Table.objects.live().values_list("status").annotate(Count("pk")))
        for status in LIVE:
            LIVE_TABLES.labels(status).set(counts.get(status, 0))
        PULSE_AGE.set(max(0, (timezone.now() - timing.clock_time()).total_seconds()))
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_PLAIN_0_0_4)
