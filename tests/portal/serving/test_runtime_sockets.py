"""What a real portal's process does for its sockets."""

import resource
import select
import socket
import time

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from tests.clients import PATIENCE
from tests.server import Portal


@pytest.fixture(scope="module")
def portal(tmp_path_factory):
    """Started with as few files as a shell usually allows."""
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, limits[1]))
    try:
        with Portal.ready_made(tmp_path_factory.mktemp("portal")) as portal:
            resource.setrlimit(resource.RLIMIT_NOFILE, limits)
            yield portal
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def test_it_has_room_for_the_sockets_of_1000_tables(portal):
    files, _most = resource.prlimit(portal.process.pid, resource.RLIMIT_NOFILE)

    assert files > 3000


class RawPage:
    """A lobby's socket that sends only when told to."""

    def __init__(self, portal, link):
        self.link = link
        self.frames = ClientProtocol(parse_uri(f"ws://127.0.0.1:{portal.port}/ws/?lobby"), origin=portal.url)
        self.frames.send_request(self.frames.connect())
        self.flush()
        self.read_until(Opcode.TEXT)

    def ping(self, times):
        for _ in range(times):
            self.frames.send_text(b'{"action": "ping"}')

    def flush(self):
        self.link.sendall(b"".join(self.frames.data_to_send()))

    def read_until(self, opcode):
        while opcode not in [getattr(event, "opcode", None) for event in self.frames.events_received()]:
            data = self.link.recv(65536)
            assert data
            self.frames.receive_data(data)


@pytest.fixture
def raw_page(portal):
    with socket.create_connection(("127.0.0.1", portal.port), timeout=PATIENCE) as link:
        yield RawPage(portal, link)


def test_a_page_that_is_slow_to_answer_a_closing_is_not_reset(raw_page):
    raw_page.ping(times=100)  # a flood is the quickest way to be closed
    raw_page.flush()
    raw_page.read_until(Opcode.CLOSE)

    # Daphne by itself would reset it within a second, and unread words may be lost with it.
    hung_up, _writable, _failed = select.select([raw_page.link], [], [], 1.5)

    assert not hung_up


def test_a_page_that_closes_before_its_answer_leaves_no_error(portal, raw_page):
    raw_page.ping(times=1)
    raw_page.frames.send_close()
    raw_page.flush()
    raw_page.read_until(Opcode.CLOSE)

    time.sleep(1.5)  # Daphne looks for failed consumers once a second

    assert "Traceback" not in portal.output()
