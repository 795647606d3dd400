import json
import subprocess
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from functools import partial

import psycopg
import pytest
import redis
from celery import Celery
from prometheus_client.parser import text_string_to_metric_families
from websockets import ConnectionClosed

from games.api.limits import FAILED_LOGINS
from portal.serving.sockets import TRY_AGAIN_LATER
from tests.clients import Page, call, eventually, fetch, modest_move, play_on
from tests.cluster import free_port
from tests.scaled.conftest import METRICS_TOKEN
from tests.server import THOUSAND


def figures(cluster):
    """The metrics, summed over the web processes."""
    totals = Counter()
    for web in cluster.webs:
        text = fetch(f"{web.url}/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).text
        for family in text_string_to_metric_families(text):
            totals.update({sample.name.removeprefix("thousand_"): sample.value for sample in family.samples})
    return totals


def open_table(web, host, *others):
    terms = {"seats": ["me", *others], "conventions": {"deal_limit": 3}, "clock": "60+300"}
    return call(web.url, host["token"], "/tables", terms).json["id"]


@contextmanager
def without(service):
    service.kill()
    try:
        yield
    finally:
        service.start()


def test_processes_that_start_together_migrate_once(cluster):
    assert cluster.postgres.query(
        "SELECT max(n) FROM (SELECT count(*) n FROM django_migrations GROUP BY app, name) m"
    ) == [(1,)]
    assert cluster.postgres.query("SELECT count(*) FROM tournaments_tournament") == [(1,)]
    assert [fetch(f"{web.url}/").status for web in cluster.webs] == [200, 200]


def test_three_players_on_two_web_processes_play_a_game(cluster, newcomers):
    people, (first, second) = [next(newcomers) for _seat in range(3)], cluster.webs
    table_id = open_table(first, people[0], "open", "open")
    with ExitStack() as stack:
        webs = [first, second, second]
        pages = []
        for web, person in zip(webs, people, strict=True):
            call(web.url, person["token"], f"/tables/{table_id}/seat", {})
            pages.append(stack.enter_context(Page(web.url, table_id, person["cookie"])))
        assert figures(cluster)["sockets"] == 3

        # These pages send no heartbeat, so only Redis can bring them the other process's moves.
        seq = 0
        while not pages[0].is_over:
            for page in pages:
                page.read_past(seq)
            seq = min(page.seq for page in pages)
            for page in pages:
                if page.legal and page.seq == seq:
                    page.send(seq=seq, move=modest_move(page.legal))

        assert [page.is_over for page in pages] == [True] * 3
    assert min(call(first.url, people[0]["token"], f"/tables/{table_id}").json["places"]) == 1


def test_a_move_that_waits_for_a_lock_holds_up_no_other_table(cluster, newcomers):
    web, people = cluster.webs[0], [next(newcomers), next(newcomers)]
    ids = [open_table(web, person, "easy", "easy") for person in people]
    waiting = "SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    with ExitStack() as stack:
        stuck, free = pages = [
            stack.enter_context(Page(web.url, table_id, person["cookie"]))
            for table_id, person in zip(ids, people, strict=True)
        ]
        for page in pages:
            while not page.legal:
                page.read()

        with psycopg.connect(cluster.postgres.url) as rival:
            rival.execute("SELECT 1 FROM tables_table WHERE id = %s FOR UPDATE", ids[:1])
            stuck.send(seq=stuck.seq, move=modest_move(stuck.legal))
            eventually(lambda: cluster.postgres.query(waiting))
            free.send(seq=free.seq, move=modest_move(free.legal))
            free.read_past(free.seq)
            assert cluster.postgres.query(waiting)

        stuck.read_past(stuck.seq)


def test_the_hard_player_thinks_on_its_queue_and_the_medium_one_stands_in(cluster, newcomers):
    web, person = cluster.webs[0], next(newcomers)

    def computers_moves(own_moves):
        before = figures(cluster)
        play_on(web.url, person["token"], open_table(web, person, "hard", "hard"), moves=own_moves)
        made = figures(cluster) - before
        return made["moves_total"] - made["move_seconds_count"], made["late_thoughts_total"]

    moves, late = computers_moves(3)
    assert late < moves

    with without(cluster.workers["bots"]), redis.Redis.from_url(cluster.redis.url) as broker:
        moves, late = computers_moves(0)
        assert late == moves == broker.llen("bots") > 0


def test_beat_and_a_worker_run_a_tournament(cluster):
    token = cluster.manage("create_token", "Organiser", "--organiser").split()[-1]
    url, plan = cluster.webs[0].url, {"name": "Cup", "rounds": 2, "deals": 3, "bots": 3}
    event = f"/tournaments/{call(url, token, '/tournaments', plan).json['id']}"

    call(url, token, f"{event}/start", {})

    eventually(lambda: call(url, token, event).json["finished"])
    assert len(call(url, token, event).json["rounds"]) == 2


def test_without_redis_moves_are_kept_limits_hold_and_sockets_come_back(cluster, newcomers):
    web, person = cluster.webs[0], next(newcomers)
    table_id = open_table(web, person, "easy", "easy")
    view = play_on(web.url, person["token"], table_id, moves=0)

    with Page(web.url, table_id, person["cookie"]) as page:
        page.read_past(view["seq"] - 1)
        with without(cluster.redis):
            move = {"seq": view["seq"], "move": modest_move(view["legal"])}
            assert call(web.url, person["token"], f"/tables/{table_id}/moves", move).status == 200
            statuses = [call(web.url, "wrong", "/me").status for _try in range(FAILED_LOGINS.count + 1)]
            assert statuses == [401] * FAILED_LOGINS.count + [429]
            with Page(web.url, table_id, person["cookie"]) as late, pytest.raises(ConnectionClosed) as closed:
                late.read()
            assert closed.value.rcvd.code == TRY_AGAIN_LATER
            health = fetch(f"{web.url}/healthz")
            assert (health.status, health.json["database"], health.json["layer"]) == (503, True, False)

        eventually(lambda: fetch(f"{web.url}/healthz").status == 200)
        seq = play_on(web.url, person["token"], table_id, moves=2)["seq"]

        def has_caught_up():
            time.sleep(0.5)  # within the socket's limit on messages
            page.send(action="ping")
            page.read()
            return page.seq == seq

        eventually(has_caught_up)

    records = [json.loads(line) for line in web.output().splitlines() if line.startswith("{")]
    assert any(record["logger"] == "portal.backends.caches" for record in records)
    assert [record for record in records if "traceback" in record] == []


def test_a_worker_that_is_busy_when_redis_dies_takes_work_again(cluster):
    def queue_thoughts(count):
        with Celery(broker=cluster.redis.url, set_as_current=False, fixups=[]) as app:
            for _thought in range(count):
                app.send_task("games.tables.tasks.choose_bot_move", ["gone", 1, 0, 0], queue="bots")

    for _restart in range(3):
        queue_thoughts(100)
        cluster.redis.kill()
        time.sleep(0.2)
        cluster.redis.start()
        queue_thoughts(3)
        with redis.Redis.from_url(cluster.redis.url) as broker:
            eventually(lambda: broker.llen("bots") == 0)


def test_limits_hold_across_processes(cluster):
    counters = f"*{FAILED_LOGINS.name}*"
    with redis.Redis.from_url(cluster.redis.url) as store:

        def counts_in_redis(web):
            store.delete("none", *store.keys(counters))
            call(web.url, "wrong", "/me")
            return store.delete("none", *store.keys(counters))

        # After an outage a process counts by itself for a moment longer.
        for web in cluster.webs:
            eventually(partial(counts_in_redis, web))

    statuses = [call(cluster.webs[n % 2].url, "wrong", "/me").status for n in range(FAILED_LOGINS.count + 1)]

    assert statuses == [401] * FAILED_LOGINS.count + [429]


def test_a_restart_of_postgresql_costs_no_request_afterwards(cluster):
    web = cluster.webs[0]
    with without(cluster.postgres):
        health = fetch(f"{web.url}/healthz")
        assert (health.status, health.json["database"], health.json["layer"]) == (503, False, True)

    assert {fetch(f"{web.url}/leaderboard/").status for web in cluster.webs * 12} == {200}


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("DATABASE_URL", "postgres://ann:hunter2@127.0.0.1:{}/club"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{}/0"),
    ],
)
@pytest.mark.long
def test_a_server_that_is_out_of_reach_is_named_in_one_line(cluster, name, pattern):
    environment = {**cluster.environment, name: pattern.format(free_port())}

    done = subprocess.run([THOUSAND, "serve", "--port", "0"], env=environment, capture_output=True, text=True)

    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert f"in {name}: " in line
    assert "hunter2" not in line
