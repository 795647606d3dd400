"""What slow and paused games cost a live move and a restart: two portals, alike but for them, take turns."""

import asyncio
import statistics
import time
from dataclasses import dataclass, field

from tools.benchmarks.moves.measuring import Run, Servers, seed

# Long enough after a start for the sweep to have given the downtime back.
SETTLING_SECONDS = 4


@dataclass
class Side:
    portal: object
    tables: list
    moves: Run = field(default_factory=Run)
    starts: list[float] = field(default_factory=list)
    start_cpus: list[float] = field(default_factory=list)

    @classmethod
    def on(cls, portal, tables):
        return cls(portal, seed(portal, tables))

    @property
    def server(self):
        return Servers({self.portal.port: self.portal.process.pid})

    async def restart(self):
        self.portal.kill()
        began = time.monotonic()
        self.portal.start()
        self.starts.append(time.monotonic() - began)
        await asyncio.sleep(SETTLING_SECONDS)
        self.start_cpus.append(self.server.cpu_seconds())

    @property
    def start_cpu(self):
        return statistics.median(self.start_cpus)

    def __str__(self):
        return f"serving after {statistics.median(self.starts):.1f} s, {self.start_cpu:.2f} s of CPU"
