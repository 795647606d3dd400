"""The sockets' addresses."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from games.tables.consumers import TableConsumer
from games.tables.lobby.consumers import LobbyConsumer
from portal.serving.sockets import WatchSockets

CONSUMERS: dict[str, Any] = {
    r"^ws/tables/(?P<table_id>[a-z0-9]{12})/$": TableConsumer,
    r"^ws/lobby/$": LobbyConsumer,
    r"": WebsocketDenier,
}
routes: list[Any] = [re_path(pattern, consumer.as_asgi()) for pattern, consumer in CONSUMERS.items()]
sockets = WatchSockets(URLRouter(routes))
