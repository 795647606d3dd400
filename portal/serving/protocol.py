"""Corrections to Daphne's sockets, for which it has no settings."""

import asyncio
from collections.abc import Callable
from struct import pack
from typing import Any

from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol

# For a page to answer our closing, after which its connection is reset and it may lose our last words.
# Daphne's own one second is rounded down to a whole second on the clock, so it can be no time at all.
CLOSING_SECONDS = 10
# Daphne goes through all its connections every second or two. For each of them, it waits this much longer.
REST_SECONDS = 0.002


class CorrectedServer(Server):
    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if (text := message.get("text")) and protocol.state == protocol.STATE_OPEN:
            protocol.send_at_once(text_frame(text))
        else:
            await super().handle_reply(protocol, message)  # type: ignore[no-untyped-call]

    def application_checker(self) -> None:
        self._after_a_rest(super().application_checker)

    def timeout_checker(self) -> None:
        self._after_a_rest(super().timeout_checker)

    def _after_a_rest(self, check: Callable[[], None]) -> None:
        asyncio.get_running_loop().call_later(REST_SECONDS * len(self.connections), check)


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

    def send_at_once(self, frame: bytes) -> None:
        """Twisted would queue it, and ask the system twice more to be told when the socket has room."""
        transport: Any = self.transport
        is_clear = not (transport.dataBuffer or transport._tempDataLen or transport.disconnected)
        sent = transport.writeSomeData(frame) if is_clear else 0
        if sent != len(frame):
            # An error is met again there, and ends the connection.
            transport.write(frame[sent:] if isinstance(sent, int) else frame)


def text_frame(text: str) -> bytes:
    """RFC 6455, section 5.2. Autobahn takes longer to frame a push than the system does to send it."""
    payload = text.encode()
    size = len(payload)
    if size < 126:
        return pack("!BB", 0x81, size) + payload
    return (pack("!BBH", 0x81, 126, size) if size < 2**16 else pack("!BBQ", 0x81, 127, size)) + payload


def correct_sockets(server: Server) -> None:
    server.ws_factory.protocol = CorrectedProtocol
    server.ws_factory.closeHandshakeTimeout = CLOSING_SECONDS
