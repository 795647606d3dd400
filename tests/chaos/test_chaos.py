"""Staked games and a tournament, played while processes die or freeze, a disk fills and the network splits.

CHAOS_FAULTS says how many faults there are at least, and CHAOS_SEED which ones.
"""

import os
import random
import time
from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest
import redis

from games.tournaments.models.tournaments import MAX_ROUNDS
from tests.chaos import audit, staging
from tests.chaos.faults import Link, cut_off, frozen, killed, out_of_disk
from tests.chaos.players import Crowd
from tests.clients import eventually
from tests.cluster import Cluster, inside

FAULTS = int(os.environ.get("CHAOS_FAULTS", "1"))
SEED = int(os.environ.get("CHAOS_SEED", "1000"))
STAKED_TABLES = 4
# A busy machine may take long to finish the games, but it never stands still for long.
SECONDS_TO_FINISH, STANDSTILL = 600, 60
# The database is gone by the time that anybody reads of a standstill.
CLUES = [
    "SELECT now(), healthy_at, downtime FROM tables_health",
    "SELECT status, due_at, downtime FROM tournaments_tournament",
    "SELECT name, due_at, attempts, lease FROM core_job",
]
LONG_OUTAGE = staging.TURN + staging.BANK + 1

# What strikes together, and for how long. Every run begins with these, so even the shortest has each kind.
OPENING = [
    ({killed: ["redis", "worker-default"]}, 0.2),
    ({killed: ["worker-bots", "beat"], out_of_disk: ["postgres"]}, LONG_OUTAGE),
    ({killed: ["web0", "web1"]}, LONG_OUTAGE),
    ({cut_off: ["web1"], frozen: ["worker-default"]}, LONG_OUTAGE),
]
# A fault in a server or a web process stops the clocks, which would hide a second one's harm.
MAIN = [
    *[(killed, names) for names in (["web0"], ["web1"], ["redis"], ["postgres"])],
    (killed, ["web0", "web1"]),
    (killed, ["redis", "postgres"]),
    *[(frozen, [name]) for name in ("web0", "redis", "postgres")],
    (out_of_disk, ["postgres"]),
    (cut_off, ["web1"]),
]


def waves(luck):
    yield from OPENING
    while True:
        for kind, names in luck.sample(MAIN, len(MAIN)):
            background = luck.sample(["worker-default", "worker-bots", "beat"], luck.choice([0, 1, 1]))
            # They end in reverse order, and a worker that was killed needs the servers to start.
            wave = {luck.choice([killed, frozen]): background} if background else {}
            wave[kind] = wave.get(kind, []) + names
            # A silence of up to 2 s is not taken for a fault, and its time is not given back.
            is_silent = kind in (frozen, cut_off)
            yield wave, luck.choice([0.2, LONG_OUTAGE, LONG_OUTAGE if is_silent else 2])


def strike(cluster, wave, seconds):
    with ExitStack() as stack:
        for kind, names in wave.items():
            stack.enter_context(kind(cluster, names))
        time.sleep(seconds)


def wait_for_clocks(cluster):
    """The portal must recover by itself, and the next fault must find the clocks running."""
    [(now,)] = cluster.postgres.query("SELECT now()")
    eventually(lambda: cluster.postgres.query("SELECT 1 FROM tables_health WHERE healthy_at > %s", now))
    time.sleep(2)


def play_out(cluster, crowd):
    crowd.is_closing.set()
    deadline = time.monotonic() + SECONDS_TO_FINISH
    running = "SELECT 1 FROM tournaments_tournament WHERE finished_at IS NULL"
    moving = "SELECT 1 FROM tables_table WHERE waiting_since > now() - make_interval(secs => %s)"
    while time.monotonic() < deadline and (not crowd.is_done() or cluster.postgres.query(running)):
        if not cluster.postgres.query(moving, STANDSTILL):
            print(f"Nothing has moved for {STANDSTILL} s.")
            for query in CLUES:
                print(query, *cluster.postgres.query(query), sep="\n  ")
            return
        time.sleep(0.5)


@pytest.fixture
def cluster(tmp_path):
    with Cluster(tmp_path, link=Link, THOUSAND_PACE="0.1", THOUSAND_BACKUPS="1") as cluster:
        yield cluster


def test_no_game_is_lost(cluster):
    luck, faults, began = random.Random(SEED), Counter(), time.monotonic()
    rounds = min(2 + FAULTS // 10, MAX_ROUNDS)
    names = {"regulars": [f"regular{n}" for n in range(12)], "entrants": [f"entrant{n}" for n in range(7)]}
    everyone, tables = inside(
        cluster, staging.open_club, **names, rounds=rounds, games=min(20 + 2 * FAULTS, 300)
    )
    regulars, entrants, sleeper = (
        {each["name"]: each for each in everyone[:12]},
        everyone[12:-1],
        everyone[-1],
    )
    tables = iter(tables)

    with Crowd([web.url for web in cluster.webs]) as crowd:
        for person in entrants:
            crowd.begin(crowd.play_tournament, person, rounds)
        for _table in range(STAKED_TABLES):
            crowd.begin(crowd.play_for_stakes, tables, regulars)
        # Clocks that never ran would cost nobody anything, so one person is there to lose on time.
        crowd.begin(crowd.play_one_game, next(tables), regulars, sleeper)

        # A start that the faults kept it from would be put off for five minutes.
        eventually(
            lambda: not cluster.postgres.query("SELECT 1 FROM tournaments_tournament WHERE status = 'coming'")
        )
        for number, (wave, seconds) in enumerate(waves(luck)):
            wait_for_clocks(cluster)
            if number >= len(OPENING) and faults.total() >= FAULTS:
                break
            victims = [f"{name} {kind.__name__}" for kind, names in wave.items() for name in names]
            print(f"{datetime.now(UTC):%T} {', '.join(victims)} for {seconds} s", flush=True)
            strike(cluster, wave, seconds)
            faults.update(victims)
            crowd.is_done()

        play_out(cluster, crowd)
        for person in regulars.values():
            crowd.leave_spare_tables(person)

    notes = {"acknowledged": list(crowd.acknowledged), "sent": list(crowd.sent)}
    report = inside(cluster, audit.report, **notes, sleeper=staging.SLEEPER)
    print(f"{faults.total()} faults in {time.monotonic() - began:.0f} s: {dict(faults)}")
    print(*(f"{count:6} {what}" for what, count in report["evidence"].items()), sep="\n")
    assert not report["faults"], "\n".join(report["faults"])
    assert all(report["evidence"].values())
    assert [service.name for service in cluster.processes if not service.is_running] == []
    # The medium player's help would hide a worker that never found its queue again.
    with redis.Redis.from_url(cluster.redis.url) as broker:
        eventually(lambda: broker.llen("bots") == 0)
