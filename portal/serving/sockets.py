"""What surrounds every socket: it is counted, and closed at once if it fails or a server is down."""

import logging
from typing import Any

from prometheus_client import Gauge

from core.outage_errors import OUTAGES
from portal.door import proxies

TRY_AGAIN_LATER = 4013
SOCKETS = Gauge("thousand_sockets", "Open sockets.")

logger = logging.getLogger(__name__)


class WatchSockets:
    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        _report_faults(scope)
        has_answered = False

        async def answer(message: Any) -> None:
            nonlocal has_answered
            has_answered = True
            await send(message)

        with SOCKETS.track_inprogress():
            try:
                await self.inner(scope, receive, answer)
            except* Exception as errors:
                # The page says that it is offline, and reconnects.
                outages, faults = errors.split(OUTAGES)
                if outages:
                    logger.warning("A socket was closed after: %s", outages.exceptions[0])
                if not has_answered:
                    # A browser would hold the next socket back after a failed handshake.
                    await send({"type": "websocket.accept"})
                await send({"type": "websocket.close", "code": TRY_AGAIN_LATER})
                if faults:
                    raise


def _report_faults(scope: Any) -> None:
    """The consumer refuses such a socket at the handshake, where a browser shows no words."""
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    if found := proxies.faults(headers):
        proxies.report(headers.get("host", ""), found)
