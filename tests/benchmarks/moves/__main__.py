import argparse
import asyncio
import gc
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.moves.clients import EchoTable, Table, close_all, keep_beating, open_all, play
from tests.benchmarks.moves.weight import first_load
from tests.cluster import Cluster, succeed
from tests.server import THOUSAND, Portal

ROOT = Path(__file__).parents[3]
# For the cost of a move: 30 tables, two whole deals each, 100 moves a second in all.
STEADY = {"moves": 56, "interval": 0.3}
STEADY_TABLES = 30


class Run(NamedTuple):
    cpu_ms: float
    p50_ms: float
    p99_ms: float

    def __str__(self):
        return f"{self.cpu_ms:.2f} ms of CPU, p50 {self.p50_ms:.0f} ms, p99 {self.p99_ms:.0f} ms"


def cpu_seconds(pids):
    fields = [Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids]
    return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")


def resident_kb(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1024


def seed(portal, count, deal=1):
    code = f"from tests.benchmarks.moves.seeding import seed; seed({count}, {deal})"
    printed = succeed(
        [THOUSAND, "manage", "shell", "-c", code], {**portal.environment, "PYTHONPATH": str(ROOT)}
    )
    return [Table(*row) for row in json.loads(printed.splitlines()[-1])]


@asynccontextmanager
async def connected(tables, ports, spectators=0):
    await open_all(tables, ports, spectators)
    # The client's own collector would otherwise show up as the server's latency.
    gc.freeze()
    heartbeat = asyncio.create_task(keep_beating(tables))
    yield
    heartbeat.cancel()
    await close_all(tables)


async def measure(tables, servers, *, spectators=0, background=0.0, **pace):
    """`servers` maps ports to process ids. `background` is the CPU a second that is not for these moves."""
    async with connected(tables, list(servers), spectators):
        before = cpu_seconds(servers.values())
        latencies = await play(tables, **pace)
        used = cpu_seconds(servers.values()) - before - background * pace["moves"] * pace["interval"]
    percentiles = statistics.quantiles(latencies, n=100)
    return Run(1000 * used / len(latencies), 1000 * percentiles[49], 1000 * percentiles[98])


@contextmanager
def echo_server():
    command = [sys.executable, "-m", "tests.benchmarks.moves.echo"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
        try:
            yield {int(process.stdout.readline()): process.pid}
        finally:
            process.kill()


@contextmanager
def embedded():
    with tempfile.TemporaryDirectory() as folder, Portal(Path(folder)) as portal:
        yield portal, {portal.port: portal.process.pid}


def report(name, figure, target=""):
    print(f"{name:<38} {figure!s:<48} {target}", flush=True)


async def cost(figures):
    with echo_server() as echo, embedded() as (portal, servers):
        # Caches fill during a server's first minutes, as they would have on a portal in use.
        await measure(seed(portal, STEADY_TABLES), servers, moves=56, interval=0.1)
        bare = await measure([EchoTable(n) for n in range(STEADY_TABLES)], echo, **STEADY)
        first = await measure(seed(portal, STEADY_TABLES), servers, **STEADY)
        late = await measure(seed(portal, STEADY_TABLES, deal=100), servers, **STEADY)
        [table] = seed(portal, 1)
        weight = first_load(f"{portal.url}/tables/{table.id}/", table.sessions[0]) / 1000
    figures.update(echo_ms=bare.cpu_ms, move_ms=first.cpu_ms, cpu_ratio=first.cpu_ms / bare.cpu_ms)
    figures.update(deal_100_ratio=late.cpu_ms / first.cpu_ms, first_load_kb=weight)
    report("bare echo to three sockets", bare)
    report("a move", first)
    report("  in echoes", f"{figures['cpu_ratio']:.2f}", "at most 4, goal 2")
    report("  in deal 100, against deal 1", f"{figures['deal_100_ratio']:.2f} times", "at most 1.5")
    report("first load of the table page", f"{weight:.0f} KB", "at most 200, goal 100")


async def load(figures):
    for count, key, target in (
        (150, "p99_ms_150", ""),
        (300, "p99_ms", "p99 under 100"),
        (1000, "p99_ms_1000", "goal: the same"),
    ):
        with embedded() as (portal, servers):
            run = await measure(seed(portal, count), servers, moves=15, interval=2)
        figures[key] = run.p99_ms
        report(f"{count} tables, a move every 2 s", run, target)
        if run.p99_ms > 1000:
            print("The process is saturated, so more tables are not tried.")
            break


async def idle(figures):
    with embedded() as (portal, servers):
        warm, alone, among, idlers = (seed(portal, count) for count in (*[STEADY_TABLES] * 3, 1000))
        await measure(warm, servers, moves=28, interval=0.1)
        quiet = await measure(alone, servers, **STEADY)
        before = resident_kb(portal.process.pid)
        async with connected(idlers, list(servers)):
            await asyncio.sleep(5)
            started = cpu_seconds(servers.values())
            await asyncio.sleep(12)
            heartbeats = (cpu_seconds(servers.values()) - started) / 12
            memory = (resident_kb(portal.process.pid) - before) / 3000
            crowded = await measure(among, servers, background=heartbeats, **STEADY)
    figures.update(idle_ratio=crowded.cpu_ms / quiet.cpu_ms, socket_kb=memory, heartbeat_cores=heartbeats)
    report("a move beside 3,000 idle sockets", f"{figures['idle_ratio']:.2f} times", "at most 1.5")
    report("  their heartbeats, not counted in it", f"{heartbeats:.0%} of a core")
    report("  memory for each", f"{memory:.0f} KB", "at most 60, goal 40")


async def spectators(figures):
    with embedded() as (portal, servers):
        run = await measure(seed(portal, 1), servers, spectators=200, moves=112, interval=0.15)
    figures.update(spectators_ms=run.cpu_ms, spectators_p99_ms=run.p99_ms)
    report("a table with 200 spectators", run)


async def scaled(figures):
    """The CPU is the web processes' alone. PostgreSQL, Redis and the clients share the same cores."""
    for webs in (1, 2):
        with Cluster(webs=webs, workers=(), beat=False) as cluster:
            servers = {web.port: web.process.pid for web in cluster.webs}
            await measure(seed(cluster, STEADY_TABLES), servers, moves=28, interval=0.4)
            run = await measure(seed(cluster, 100), servers, moves=12, interval=2)
        figures.update({f"postgres_{webs}_ms": run.cpu_ms, f"postgres_{webs}_p99_ms": run.p99_ms})
        report(f"PostgreSQL, 100 tables, {webs} web", run)


PARTS = {part.__name__: part for part in (cost, load, idle, spectators, scaled)}


def main():
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description="Times moves on Linux.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    chosen = parser.parse_args().parts or list(PARTS)
    if chosen == list(PARTS) and not shutil.which("redis-server"):
        print("Leaving out the scaled part, which needs PostgreSQL and Redis installed.")
        chosen.remove("scaled")
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"unknown part: {', '.join(unknown)}")
    figures = {}
    for name in chosen:
        asyncio.run(PARTS[name](figures))
    print(json.dumps({key: round(value, 2) for key, value in figures.items()}))


if __name__ == "__main__":
    main()
