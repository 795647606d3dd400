"""The servers under test, and what is read off them."""

import asyncio
import gc
import os
import statistics
import subprocess
import sys
import time
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tests.cluster import CHECKOUT, inside
from tools.benchmarks.moves.clients import Table, close_all, keep_beating, open_all, play


@dataclass
class Run:
    cpu_seconds: float = 0
    seconds: float = 0
    latencies: list[float] = field(default_factory=list)
    stolen_seconds: float = 0
    # The cards of last tricks, which nobody sends.
    self_played: int = 0

    def __add__(self, other):
        return Run(
            self.cpu_seconds + other.cpu_seconds,
            self.seconds + other.seconds,
            self.latencies + other.latencies,
            self.stolen_seconds + other.stolen_seconds,
            self.self_played + other.self_played,
        )

    @property
    def cpu_ms(self):
        return 1000 * self.cpu_seconds / (len(self.latencies) + self.self_played)

    def percentile_ms(self, percent):
        return 1000 * statistics.quantiles(self.latencies, n=100)[percent - 1]

    @property
    def spread(self):
        return f"p50 {self.percentile_ms(50):.0f} ms, p99 {self.percentile_ms(99):.0f} ms"

    def __str__(self):
        rate, stolen = len(self.latencies) / self.seconds, self.stolen_seconds / self.seconds
        return f"{self.cpu_ms:.2f} ms of CPU, {self.spread}, {rate:.0f} a second, {stolen:.0%} stolen"


def stolen_seconds():
    """For how long each core of a virtual machine has had work, but waited for its host."""
    ticks = int(Path("/proc/stat").read_text().split()[8])
    return ticks / os.sysconf("SC_CLK_TCK") / os.cpu_count()


class Servers:
    """The processes that one set of tables is played on, by their ports."""

    def __init__(self, pids):
        self.pids = pids

    def cpu_seconds(self):
        stats = [
            Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in self.pids.values()
        ]
        return sum(int(each[11]) + int(each[12]) for each in stats) / os.sysconf("SC_CLK_TCK")

    def resident_kb(self):
        pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in self.pids.values())
        return pages * os.sysconf("SC_PAGESIZE") / 1024

    @asynccontextmanager
    async def connected(self, tables, spectators=0):
        await open_all(tables, list(self.pids), spectators)
        # The client's own collector would otherwise show up as the server's latency.
        gc.freeze()
        heartbeat = asyncio.create_task(keep_beating(tables))
        yield
        heartbeat.cancel()
        await close_all(tables)

    async def measure(self, tables, **pace):
        """The tables must be connected."""
        cpu, started, stolen = self.cpu_seconds(), time.monotonic(), stolen_seconds()
        before = sum(table.self_played for table in tables)
        latencies = await play(tables, **pace)
        self_played = sum(table.self_played for table in tables) - before
        cpu, seconds = self.cpu_seconds() - cpu, time.monotonic() - started
        return Run(cpu, seconds, latencies, stolen_seconds() - stolen, self_played)

    async def cores_at_rest(self, seconds):
        cpu = self.cpu_seconds()
        await asyncio.sleep(seconds)
        return (self.cpu_seconds() - cpu) / seconds


@contextmanager
def echo_server():
    command = [sys.executable, "-m", "tools.benchmarks.moves.echo"]
    with subprocess.Popen(command, cwd=CHECKOUT, stdout=subprocess.PIPE) as process:
        try:
            yield Servers({int(process.stdout.readline()): process.pid})
        finally:
            process.kill()


def seed(portal, count, deal=1):
    return [
        Table(*keys) for keys in inside(portal, "tools.benchmarks.moves.seeding.seed", count=count, deal=deal)
    ]
