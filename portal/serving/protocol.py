"""Corrections to Daphne's sockets, for which it has no settings."""

from typing import Any

from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol

# For a page to answer our closing, after which its connection is reset and it may lose our last words.
# Daphne's own one second is rounded down to a whole second on the clock, so it can be no time at all.
CLOSING_SECONDS = 10


class CorrectedProtocol(WebSocketProtocol):
    def onOpen(self) -> None:  # noqa: N802
        """Let go of the HTTP request that opened the socket, which is a tenth of its memory."""
        super().onOpen()  # type: ignore[no-untyped-call]
        transport: Any = self.transport
        if http_channel := transport.producer:
            http_channel.requests.clear()
            transport.unregisterProducer()

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:  # noqa: N802
        """A consumer cannot know that its page has begun to close, and Daphne would log a traceback."""
        if self.state not in (self.STATE_CLOSING, self.STATE_CLOSED):
            super().serverSend(content, binary)  # type: ignore[no-untyped-call]


def correct_sockets(server: Server) -> None:
    server.ws_factory.protocol = CorrectedProtocol
    server.ws_factory.closeHandshakeTimeout = CLOSING_SECONDS
