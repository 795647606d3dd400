"""Clients of a real server: plain requests, the API, and the table page's socket without a browser."""

import json
import re
import time
from html.parser import HTMLParser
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


class Regions(HTMLParser):
    """The attributes of each element in a push, under the id of the region that holds it."""

    def __init__(self, html):
        super().__init__()
        self.found, self._tag, self._depth = {}, None, 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if not self._depth:
            self._tag = tag
            self._elements = self.found[dict(attrs).get("id")] = []
        self._depth += tag == self._tag and tag != "input"
        self._elements.append(dict(attrs))

    def handle_endtag(self, tag):
        self._depth -= tag == self._tag


class Page:
    """What a table's page shows, as far as it takes to play."""

    def __init__(self, url, table_id, cookie, **options):
        address = f"{re.sub('^http', 'ws', url)}/ws/tables/{table_id}/"
        self._link = connect(
            address, origin=url, additional_headers={"Cookie": cookie}, proxy=None, **options
        )
        self._regions = {}

    def __enter__(self):
        self.socket = self._link.__enter__()
        return self

    def __exit__(self, *exception):
        self._link.__exit__(*exception)

    def read(self, timeout=PATIENCE):
        self._regions |= Regions(self.socket.recv(timeout)).found

    def read_past(self, seq):
        while self.seq <= seq:
            self.read()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    @property
    def seq(self):
        return next((int(each["value"]) for each in self._elements if each.get("name") == "seq"), -1)

    @property
    def is_over(self):
        return any(each.get("id") == "result" for each in self._elements)

    @property
    def legal(self):
        if not any("data-mine" in each for each in self._elements):
            return []
        givable = [
            each["data-card"] for each in self._elements if "aria-pressed" in each and "data-card" in each
        ]
        buttons = [each for each in self._elements if each.get("name") == "move" and "disabled" not in each]
        return [f"give {givable[0]} {givable[1]}"] if givable else [each["value"] for each in buttons]

    @property
    def _elements(self):
        return [element for region in self._regions.values() for element in region]
