import argparse
import asyncio
import json
import shutil
import statistics
import tempfile
import time
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from portal.serving.tuning import allow_many_sockets
from tests.cluster import Cluster, inside
from tests.server import Portal
from tools.benchmarks.moves import heartbeats, phone
from tools.benchmarks.moves.clients import EchoTable
from tools.benchmarks.moves.dormant import Side
from tools.benchmarks.moves.measuring import Run, Servers, echo_server, seed
from tools.benchmarks.moves.mix import Evening
from tools.benchmarks.moves.weight import first_load

PARTS = ["cost", "spectators", "idle", "load", "mix", "phone", "dormant", "scaled", "heartbeats"]
# For the cost of a move: 100 moves a second in all, in rounds of half a deal.
STEADY_TABLES = 28
ROUND = {"moves": 14, "interval": 0.28}
ROUNDS = 3
TARGET_TABLES, TARGET_P99_MS = 300, 100
MORE_TABLES, FEWER_TABLES = (450, 600, 800, 1000), (200, 150, 100)
# Long enough for every idle page to have pinged once.
REST_SECONDS = 25
DORMANT_GAMES = 10_000


def report(name, figure, target=""):
    print(f"{name:<38} {figure!s:<70} {target}".rstrip(), flush=True)


class Benchmark:
    """A part that starts no portal of its own uses this embedded one."""

    def __init__(self, portal):
        self.portal = portal
        self.server = Servers({portal.port: portal.process.pid})
        self.figures = {}

    @cached_property
    def steady(self):
        return seed(self.portal, STEADY_TABLES)

    @cached_property
    def crowd(self):
        return seed(self.portal, 1000)

    async def run(self, parts):
        # Caches fill during a server's first minutes, as they would have on a portal in use.
        async with self.server.connected(tables := seed(self.portal, STEADY_TABLES)):
            await self.server.measure(tables, moves=56, interval=0.12)
        for part in parts:
            await getattr(self, part)()

    async def cost(self):
        server, echoes = self.server, [EchoTable(number) for number in range(STEADY_TABLES)]
        early_tables, late_tables = self.steady, seed(self.portal, STEADY_TABLES, deal=100)
        weight = (
            first_load(f"{self.portal.url}/tables/{late_tables[0].id}/", late_tables[0].sessions[0]) / 1000
        )
        bare = early = late = Run()
        with echo_server() as echo:
            # In turns, so that a slow spell of the machine falls on all three.
            for _ in range(ROUNDS):
                bare += await steady_rounds(echo, echoes)
                early += await steady_rounds(server, early_tables)
                late += await steady_rounds(server, late_tables)
        ratio, late_ratio = early.cpu_ms / bare.cpu_ms, late.cpu_ms / early.cpu_ms
        self.figures.update(echo_ms=bare.cpu_ms, move_ms=early.cpu_ms, cpu_ratio=ratio)
        self.figures.update(deal_100_ratio=late_ratio, first_load_kb=weight)
        report("bare echo to three sockets", bare)
        report("a move", early)
        report("  in echoes", f"{ratio:.2f}", "at most 1.5, goal 1")
        report("  in deal 100, against deal 1", f"{late_ratio:.2f} times", "at most 1.5")
        pushes = [size for table in early_tables for size in table.cards_pushed]
        self.figures["card_kb"] = card = 3 * statistics.mean(pushes) / 1000
        report("sent for a card, to three players", f"{card:.1f} KB", "at most 4, goal 2")
        report("first load of the table page", f"{weight:.0f} KB", "at most 200, goal 100")

    async def spectators(self):
        async with self.server.connected(tables := self.steady[:1], spectators=200):
            run = await self.server.measure(tables, moves=84, interval=0.1)
        self.figures["spectators_ratio"] = ratio = await in_echoes(run)
        report("a table with 200 spectators", run)
        report("  in echoes", f"{ratio:.1f}", "at most 6, goal 4")

    async def idle(self):
        server, first, others = self.server, self.crowd[:200], self.crowd[200:]
        alone = await steady_rounds(server, self.steady, ROUNDS)
        # The first sockets take up memory that the process has freed, so only the others are weighed.
        async with server.connected(first):
            before = server.resident_kb()
            async with server.connected(others):
                await asyncio.sleep(4)
                at_rest = await server.cores_at_rest(REST_SECONDS)
                memory = (server.resident_kb() - before) / (3 * len(others))
                crowded = await steady_rounds(server, self.steady, ROUNDS)
        crowded.cpu_seconds -= at_rest * crowded.seconds
        ratio = crowded.cpu_ms / alone.cpu_ms
        self.figures.update(idle_ratio=ratio, socket_kb=memory, heartbeat_cores=at_rest)
        report("a move beside 3,000 idle sockets", f"{ratio:.2f} times", "at most 1.5")
        report("  their heartbeats, not counted in it", f"{at_rest:.1%} of a core", "at most 5%, goal 2%")
        report("  memory for each", f"{memory:.0f} KB", "at most 60, goal 40")

    async def load(self):
        """The target's load; then more tables until they miss it, or fewer until they meet it."""
        is_met = await self.holds(TARGET_TABLES, moves=15, target=f"p99 under {TARGET_P99_MS}")
        for count in MORE_TABLES if is_met else FEWER_TABLES:
            if await self.holds(count, moves=10) != is_met:
                break

    async def holds(self, count, moves, target=""):
        async with self.server.connected(tables := self.crowd[:count]):
            run = await self.server.measure(tables, moves=moves, interval=2)
        self.figures["p99_ms" if count == TARGET_TABLES else f"p99_ms_{count}"] = run.percentile_ms(99)
        report(f"{count} tables, a move every 2 s", run, target)
        is_met = run.percentile_ms(99) < TARGET_P99_MS
        self.figures["tables"] = max(self.figures.get("tables", 0), count * is_met)
        return is_met

    async def mix(self):
        with tempfile.TemporaryDirectory() as folder, Portal(Path(folder)) as portal:
            print("200 tables of people, beside", flush=True)
            async for name, run in Evening(portal).runs():
                slowest = 1000 * max(run.latencies)
                self.figures["mix_slowest_ms"] = max(slowest, self.figures.get("mix_slowest_ms", 0))
                report(f"  {name}", f"{run.spread}, slowest {slowest:.0f} ms", "slowest under 100")

    async def phone(self):
        seen, playable = await asyncio.to_thread(phone.first_card, self.portal.url)
        self.figures.update(phone_s=seen, phone_playable_s=playable)
        report(
            "home to the first card, on a slow phone",
            f"{seen:.2f} s, playable at {playable:.2f} s",
            "under 2.5",
        )

    async def dormant(self):
        with ExitStack() as stack:
            folders = [Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(2)]
            without, beside = sides = [
                Side.on(stack.enter_context(Portal(folder)), STEADY_TABLES) for folder in folders
            ]
            adding = "tools.benchmarks.moves.seeding.add_dormant_games"
            count = inside(beside.portal, adding, count=DORMANT_GAMES)
            for side in sides:
                await steady_rounds(side.server, side.tables, rounds=2)
            for side in sides * ROUNDS:
                side.moves += await steady_rounds(side.server, side.tables)
            for side in sides * ROUNDS:
                await side.restart()
        move_ratio, start_ratio = (
            beside.moves.cpu_ms / without.moves.cpu_ms,
            beside.start_cpu / without.start_cpu,
        )
        self.figures.update(dormant_move_ratio=move_ratio, dormant_restart_ratio=start_ratio)
        report("a move, with no slow or paused games", without.moves)
        report(f"  beside {count:,} of them", beside.moves, f"{move_ratio:.2f} times")
        report("a restart, with none", without)
        report(f"  with {count:,}", beside, f"{start_ratio:.2f} times")

    async def scaled(self):
        """The CPU is the web processes' alone. PostgreSQL, Redis and the clients share the same cores."""
        with Cluster(webs=2, workers=(), beat=False) as cluster:
            tables = seed(cluster, 100)
            for count in (2, 1):
                servers = Servers({web.port: web.process.pid for web in cluster.webs[:count]})
                async with servers.connected(tables):
                    await servers.measure(tables, moves=14, interval=0.5)
                    run = await servers.measure(tables, moves=8, interval=2)
                self.figures[f"postgres_{count}_ratio"] = ratio = await in_echoes(run)
                report(f"PostgreSQL, 100 tables, {count} web", run)
                report("  in echoes", f"{ratio:.2f}", "at most 3, goal 2" if count == 2 else "")

    async def heartbeats(self):
        for webs in (2, 8, 16):
            rest = await heartbeats.at_rest(webs)
            self.figures[f"rest_cpu_ms_{webs}"] = rest.cpu_ms
            report(f"each of {webs} web processes, a second", rest)


async def in_echoes(run):
    """The yardstick is taken again, since the machine's speed drifts."""
    with echo_server() as echo:
        bare = await steady_rounds(echo, [EchoTable(number) for number in range(STEADY_TABLES)], ROUNDS)
    return run.cpu_ms / bare.cpu_ms


async def steady_rounds(server, tables, rounds=1):
    async with server.connected(tables):
        return await server.measure(tables, moves=rounds * ROUND["moves"], interval=ROUND["interval"])


def main():
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description="Times moves on Linux.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    chosen = parser.parse_args().parts
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"unknown part: {', '.join(unknown)}")
    parts = [part for part in PARTS if part in chosen or not chosen]
    if not chosen and not shutil.which("redis-server"):
        print("Leaving out the last two parts, which need PostgreSQL and Redis installed.")
        parts = parts[:-2]
    allow_many_sockets()
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder, Portal(Path(folder)) as portal:
        benchmark = Benchmark(portal)
        try:
            asyncio.run(benchmark.run(parts))
        except Exception as error:
            error.add_note(f"The portal's log:\n{portal.output()}")
            raise
    print(f"It took {time.monotonic() - started:.0f} s.")
    print(json.dumps({key: round(value, 3) for key, value in benchmark.figures.items()}))


if __name__ == "__main__":
    main()
