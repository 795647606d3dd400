"""A page's socket, for tests that are not async. The consumers run while a test waits on one."""

import asyncio
import json
import re
from html import unescape

from channels.layers import get_channel_layer
from channels.testing import WebsocketCommunicator

from portal.routing import sockets
from tests.games.tables.tables import client_of

# Tests wait on conditions, so only a failure takes this long.
PATIENCE = 30


class Socket:
    def __init__(self, runner, path, user=None, *, origin="http://testserver", host="testserver"):
        self.browser = client_of(user)
        headers = {"host": host, "origin": origin, "cookie": self.browser.cookies.output([], "", ";")}
        self.run = runner.run
        self.link = WebsocketCommunicator(
            sockets, path, [(name.encode(), value.encode()) for name, value in headers.items() if value]
        )
        self.is_open, _code = self.run(self.link.connect(PATIENCE))

    def send(self, message):
        """Bytes and text go as they are, and anything else as JSON."""
        if isinstance(message, bytes):
            self.run(self.link.send_to(bytes_data=message))
        else:
            self.run(self.link.send_to(message if isinstance(message, str) else json.dumps(message)))

    def receive(self):
        return self.run(self.link.receive_from(PATIENCE))

    def until(self, pattern):
        """The messages up to and including the first that matches."""
        messages = [self.receive()]
        while not re.search(pattern, messages[-1]):
            messages.append(self.receive())
        return messages

    def until_seq(self, seq):
        return self.until(f'name="seq" value="{seq}"')

    def news(self):
        """All that the server has to say so far."""
        self.run(_delivered())
        messages = []
        # One ping may overtake an event that the consumer has just been handed. The next cannot.
        for _ in range(2):
            self.send({"action": "ping"})
            messages += self.until('id="pong"')[:-1]
        return "".join(messages)

    def ask(self, message):
        """Send a message, and return all that follows from it."""
        self.news()
        self.send(message)
        return self.news() + self.news()

    def farewell(self):
        """The words with which the server closes the socket for good."""
        words = text_of(self.until('id="farewell"')[-1])
        assert self.run(self.link.receive_output(PATIENCE)) == {"type": "websocket.close", "code": 4003}
        return words

    def close(self):
        # A wait that ran out has ended the consumer, and an error here would spoil every later test.
        if self.is_open and not self.link.future.cancelled():
            self.is_open = False
            self.run(self.link.disconnect(timeout=PATIENCE))


async def _delivered():
    async with asyncio.timeout(PATIENCE):
        layer = get_channel_layer()
        while any(name in layer.backlogs for group in layer.groups.values() for name in group):  # noqa: ASYNC110
            await asyncio.sleep(0)


def text_of(html):
    """The words of a page, a response or a pushed partial."""
    html = html if isinstance(html, str) else html.text
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())
