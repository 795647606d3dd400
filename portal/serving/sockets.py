"""What surrounds every socket: it is counted, and closed quietly if a server that it needs is down."""

import logging
from typing import Any

from prometheus_client import Gauge

from games.tables.outages import OUTAGES

TRY_AGAIN_LATER = 4013
SOCKETS = Gauge("thousand_sockets", "Open sockets.")

logger = logging.getLogger(__name__)


class WatchSockets:
    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with SOCKETS.track_inprogress():
            try:
                await self.inner(scope, receive, send)
            except* OUTAGES as errors:
                # The page says that it is offline, and reconnects.
                logger.warning("A socket was closed after: %s", errors.exceptions[0])
                await send({"type": "websocket.close", "code": TRY_AGAIN_LATER})
