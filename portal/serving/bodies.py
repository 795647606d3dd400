"""Daphne spools a whole body to disk before Django sees the request. This makes it stop at the limit."""

from collections.abc import Callable
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server

from core.limits import MAX_BODY_BYTES
from portal.serving.tuning import collector


class BoundedRequest(WebRequest):
    """Drops the excess rather than hanging up, so that the sender gets Django's refusal in words."""

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self.content and self.content.tell() <= MAX_BODY_BYTES:
            self.content.write(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:  # noqa: N802
        collector.note_request(self.content.tell() if self.content else 0)
        super().requestReceived(command, path, version)  # type: ignore[no-untyped-call]


def bound_bodies(server: Server) -> None:
    """Daphne has no setting for its class of requests."""
    build: Callable[[object], Any] = server.http_factory.buildProtocol

    def build_bounded(addr: object) -> Any:
        protocol = build(addr)
        protocol.requestFactory = BoundedRequest
        return protocol

    server.http_factory.buildProtocol = build_bounded  # type: ignore[method-assign]
