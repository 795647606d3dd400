"""The one socket's address."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from accounts.admission import Ticket
from core.realtime.consumer import PageConsumer
from portal.serving.sockets import WatchSockets
from portal.wiring import TOPICS

CONSUMERS: dict[str, Any] = {
    r"^ws/$": PageConsumer.as_asgi(kinds=TOPICS, admit=Ticket.of),
    r"": WebsocketDenier.as_asgi(),
}

sockets = WatchSockets(URLRouter([re_path(pattern, consumer) for pattern, consumer in CONSUMERS.items()]))
