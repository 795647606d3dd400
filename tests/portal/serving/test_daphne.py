"""What portal/serving assumes of Daphne. An override that no longer overrides would fail in silence."""

import socket
from unittest.mock import Mock

import pytest
from twisted.internet.tcp import Connection
from websockets.client import ClientProtocol
from websockets.protocol import State
from websockets.uri import parse_uri

from portal.serving.bodies import BoundedRequest
from portal.serving.protocol import CorrectedProtocol, CorrectedServer, text_frame


@pytest.mark.parametrize("ours", [BoundedRequest, CorrectedProtocol, CorrectedServer])
def test_each_of_our_methods_replaces_one_of_daphnes(ours):
    methods = {name for name, value in vars(ours).items() if callable(value) and not name.startswith("_")}

    assert methods
    assert methods - {"send_at_once"} <= set(dir(ours.__base__))


def test_pushes_of_any_size_arrive_whole_and_in_order_though_the_socket_is_full():
    ours, theirs = socket.socketpair()
    protocol, page = CorrectedProtocol(), ClientProtocol(parse_uri("ws://test/"), state=State.OPEN)
    protocol.state, protocol.transport = protocol.STATE_OPEN, Connection(ours, protocol, reactor=Mock())
    protocol.transport.connected = True
    pushes = ["я" * size for size in (1, 62, 63, 32_767, 32_768, 400_000, 2)]

    with ours, theirs:
        theirs.setblocking(False)
        for push in pushes:
            protocol.send_at_once(text_frame(push))
        received = []
        while len(received) < len(pushes):
            page.receive_data(theirs.recv(2**20))
            received += [frame.data.decode() for frame in page.events_received()]
            # There is room again, but this must not overtake what waits.
            if len(pushes) < 8:
                pushes.append("late")
                protocol.send_at_once(text_frame("late"))
            protocol.transport.doWrite()

    assert received == pushes
