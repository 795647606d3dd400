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

    REGION = re.compile(r'id="(turn|hand|actions|stage)"')
    BUTTON = re.compile(r"<button\s[^>]*>")

    def __init__(self):
        self.seq, self.is_mine = -1, False
        self._regions = dict.fromkeys(["hand", "actions", "stage"], "")

    def show(self, pushed):
        _before, *parts = self.REGION.split(pushed)
        regions = dict(zip(parts[::2], parts[1::2], strict=True))
        if turn := regions.pop("turn", "").partition(">")[0]:
            self.seq, self.is_mine = int(_attribute(turn, "value")), "data-mine" in turn
        self._regions |= regions

    @property
    def is_over(self):
        return 'id="result"' in self._regions["stage"]

    @property
    def legal(self):
        if not self.is_mine:
            return []
        buttons = self.BUTTON.findall(self._regions["hand"] + self._regions["actions"])
        if givable := [_attribute(each, "data-card") for each in buttons if "aria-pressed" in each]:
            return [f"give {givable[0]} {givable[1]}"]
        return [
            _attribute(each, "value") for each in buttons if 'name="move"' in each and " disabled" not in each
        ]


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
