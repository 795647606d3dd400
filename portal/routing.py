"""The one socket's address, and the topics that a page may ask it for."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from games.tables.lobby.topics import LobbyTopic, QuickMatchTopic
from games.tables.sockets import PageConsumer
from games.tables.topic import TableTopic
from portal.serving.sockets import WatchSockets

TOPICS = {"table": TableTopic, "lobby": LobbyTopic, "quick-match": QuickMatchTopic}
CONSUMERS: dict[str, Any] = {r"^ws/$": PageConsumer.as_asgi(kinds=TOPICS), r"": WebsocketDenier.as_asgi()}

sockets = WatchSockets(URLRouter([re_path(pattern, consumer) for pattern, consumer in CONSUMERS.items()]))
