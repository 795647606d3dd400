"""What the cluster heartbeat costs as web processes are added, and what one frozen process does to it."""

import asyncio
import signal
from typing import NamedTuple

import redis

from tests.cluster import Cluster
from tools.benchmarks.moves.measuring import Servers

SETTLING_SECONDS, SECONDS = 6, 12
TRANSACTIONS = "SELECT xact_commit FROM pg_stat_database WHERE datname = 'postgres'"
HEALTHY_AGE = "SELECT extract(epoch FROM now() - healthy_at) FROM tables_health"


class Rest(NamedTuple):
    """For each process and second."""

    cpu_ms: float
    redis_bytes: float
    transactions: float
    # The longest that all clocks stood while one process was frozen.
    stood: float

    def __str__(self):
        each = f"{self.cpu_ms:.0f} ms of CPU, {self.redis_bytes:.0f} B from Redis"
        return f"{each}, {self.transactions:.0f} transactions; clocks stood {self.stood:.1f} s"


async def at_rest(webs):
    with Cluster(webs=webs, workers=(), beat=False) as cluster, redis.from_url(cluster.redis.url) as client:
        servers = Servers({web.port: web.process.pid for web in cluster.webs})

        def readings():
            [(transactions,)] = cluster.postgres.query(TRANSACTIONS)
            return 1000 * servers.cpu_seconds(), client.info("stats")["total_net_output_bytes"], transactions

        await asyncio.sleep(SETTLING_SECONDS)
        before = readings()
        await asyncio.sleep(SECONDS)
        used = [(now - was) / SECONDS / webs for was, now in zip(before, readings(), strict=True)]
        cluster.webs[0].process.send_signal(signal.SIGSTOP)
        ages = []
        for _ in range(4 * SECONDS):
            await asyncio.sleep(0.25)
            ages.append(float(cluster.postgres.query(HEALTHY_AGE)[0][0]))
        return Rest(*used, max(ages))
