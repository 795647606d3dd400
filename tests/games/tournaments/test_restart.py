"""A whole tournament on a real server, with its own beat and worker, killed in every round."""

import time

import pytest

from tests import clients
from tests.server import Portal

PATIENCE_SECONDS = 300


@pytest.mark.long
def test_a_tournament_outlives_a_kill_in_every_round_and_pays_its_prize_once(tmp_path):
    with Portal.ready_made(tmp_path) as portal:
        token = portal.manage("create_token", "anna", "--organiser").split()[-1]

        def call(path, body=None):
            reply = clients.call(portal.url, token, path, body)
            assert reply.status == 200, reply.text
            return reply.json

        plan = {"name": "Cup", "rounds": 2, "deals": 2, "bots": 10, "fee": 100}
        path = f"/tournaments/{call('/tournaments', plan)['id']}"
        call(f"{path}/join", {})
        call(f"{path}/start", {})

        before_kills, deadline = [], time.monotonic() + PATIENCE_SECONDS
        while not (tournament := call(path))["finished"]:
            assert time.monotonic() < deadline, tournament
            if len(before_kills) < tournament["round"]:
                before_kills.append(tournament["tables"][-1])
                portal.kill()
                portal.start()
            elif tournament["table"] and (view := call(f"/tables/{tournament['table']}"))["legal"]:
                call(f"/tables/{tournament['table']}/moves", {"seq": view["seq"], "move": view["legal"][0]})
            else:
                time.sleep(0.05)

        assert tournament["tables"] == before_kills
        assert [list(map(len, tables)) for tables in tournament["rounds"]] == [[3, 4, 4]] * 2
        assert sum(line["points"] for line in tournament["standings"]) == 2 * 11 * 3
        assert [(line["name"], line["prize"]) for line in tournament["standings"] if line["prize"]] == [
            ("anna", 100)
        ]
        assert call("/me")["points"] == 1000
        portal.manage("check_books")
    assert "Traceback" not in portal.output()
