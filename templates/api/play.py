"""Plays a game of Thousand. Run it as: python play.py ADDRESS TOKEN"""

import json
import random
import sys
from urllib.parse import urljoin
from urllib.request import Request, urlopen

portal, token = sys.argv[1:]


def call(path, body=None):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(urljoin(portal, f"/api/v1{path}"), data, headers)) as reply:
        return json.load(reply)


def choose(view):
    """Never bid or raise, and play any card. Your ideas go here."""
    modest = [move for move in view["legal"] if move.startswith(("pass", "give", "play"))]
    return random.choice(modest) if modest else view["legal"][0]


table = "/tables/" + call("/tables", {"seats": ["me", "easy", "medium"], "preset": "Quick"})["id"]
view = call(table)
while view["status"] == "playing":
    if view["legal"]:
        view = call(f"{table}/moves", {"seq": view["seq"], "move": choose(view)})
    else:
        view = call(f"{table}?after={view['seq']}")
print("Scores:", view["scores"], "Places:", view["places"])
