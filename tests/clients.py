"""Clients of a real server: plain requests, the API, and the table page's socket without a browser."""

import json
import re
import time
from http.client import HTTPConnection, HTTPSConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from websockets.sync.client import connect

# Tests wait on conditions, so only a failure takes this long.
PATIENCE = 60


class Reply(NamedTuple):
    status: int
    headers: object
    text: str

    @property
    def json(self):
        return json.loads(self.text)


def fetch(url, body=None, *, headers=None, tls=None):
    """A GET, or with a body a POST. Redirects are not followed."""
    parts = urlsplit(url)
    options = {"timeout": PATIENCE}
    link = (
        HTTPSConnection(parts.netloc, context=tls, **options)
        if tls
        else HTTPConnection(parts.netloc, **options)
    )
    try:
        path = url.removeprefix(f"{parts.scheme}://{parts.netloc}")
        link.request("GET" if body is None else "POST", path, body, headers or {})
        response = link.getresponse()
        return Reply(response.status, response.headers, response.read().decode(errors="replace"))
    finally:
        link.close()


def call(url, token, path, body=None):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    return fetch(f"{url}/api/v1{path}", None if body is None else json.dumps(body), headers=headers)


def modest_move(legal):
    """Never bid, raise or give up."""
    return next(
        move for verb in ("pass", "give", "play", "contract") for move in legal if move.startswith(verb)
    )


def play_on(url, token, table_id, *, moves=None):
    """Make this many moves among computer players, or play to the end. Returns the last view."""
    path = f"/tables/{table_id}"
    view, made = call(url, token, path).json, 0
    while view["status"] == "playing" and not (view["legal"] and made == moves):
        if view["legal"]:
            move = {"seq": view["seq"], "move": modest_move(view["legal"])}
            view, made = call(url, token, f"{path}/moves", move).json, made + 1
        else:
            view = call(url, token, f"{path}?after={view['seq']}").json
    return view


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.05)
    return outcome


class Screen:
    """What a table's page shows, as far as it takes to play. It is quick enough for the benchmark."""

    TAG = re.compile(r' id="(turn|hand|held-\w\w)"([^>]*)>')
    CALL = re.compile(r'name="move" value="(?!play )([^"]+)"')

    def __init__(self):
        self.seq, self.is_mine, self.is_over = -1, False, False
        # Whether each card can be tapped.
        self._hand, self._is_giving, self._calls = {}, False, []

    def show(self, pushed):
        for name, marks in self.TAG.findall(pushed):
            if name == "turn":
                self.seq, self.is_mine = int(_attribute(marks, "value")), "data-mine" in marks
            elif name == "hand":
                self._is_giving = "hand--giving" in marks if "class" in marks else self._is_giving
                self._hand = self._hand if 'set"' in marks else {}
            elif 'data-swap="remove"' in marks:
                del self._hand[name[-2:]]
            else:
                self._hand[name[-2:]] = 'data-swap="unset"' in marks or " disabled" not in marks
        if 'id="actions"' in pushed:
            self._calls = self.CALL.findall(pushed)
        self.is_over |= 'id="result"' in pushed

    @property
    def legal(self):
        cards = [card for card, is_enabled in self._hand.items() if is_enabled]
        if not self.is_mine:
            return []
        return (
            [f"give {cards[0]} {cards[1]}"]
            if self._is_giving
            else [*(f"play {card}" for card in cards), *self._calls]
        )


def _attribute(tag, name):
    return re.search(f'{name}="([^"]*)"', tag)[1]


class Page(Screen):
    """A screen with its socket."""

    def __init__(self, url, table_id, cookie, **options):
        super().__init__()
        address = f"{re.sub('^http', 'ws', url)}/ws/?table={table_id}"
        self._link = connect(
            address, origin=url, additional_headers={"Cookie": cookie}, proxy=None, **options
        )

    def __enter__(self):
        self.socket = self._link.__enter__()
        return self

    def __exit__(self, *exception):
        self._link.__exit__(*exception)

    def read(self, timeout=PATIENCE):
        self.show(self.socket.recv(timeout))

    def read_past(self, seq):
        while self.seq <= seq:
            self.read()

    def send(self, **message):
        self.socket.send(json.dumps(message))
