"""A portal's evening: people's tables are timed while everything else that it does goes on beside them."""

import asyncio
import itertools
import json
import time
from contextlib import asynccontextmanager

from tests.clients import call
from tests.cluster import inside
from tools.benchmarks.moves.clients import Page, Table
from tools.benchmarks.moves.measuring import Servers, seed

SEEDING = "tools.benchmarks.moves.seeding"
PEOPLES_TABLES, HARD_TABLES = 200, 100
LOBBY_READERS = 50
# Lines of chat, and changes to the lobby's list.
LINES_A_SECOND, LISTINGS_A_SECOND = 10, 1
REVIEWS, ENTRANTS = 4, 120
MOVES = {"moves": 7, "interval": 2}


class Evening:
    def __init__(self, portal):
        self.portal, self.server = portal, Servers({portal.port: portal.process.pid})
        self.tables = seed(portal, PEOPLES_TABLES)
        self.staged = self.call("stage_evening", tables=HARD_TABLES, reviews=REVIEWS, entrants=ENTRANTS)
        self.alone = [Table(*keys) for keys in self.staged["alone"]]

    def call(self, name, **arguments):
        return inside(self.portal, f"{SEEDING}.{name}", **arguments)

    async def runs(self):
        """What is going on, and the moves of the people's tables meanwhile."""
        async with self.server.connected(self.tables + self.alone), self.in_the_background():
            await self.server.measure(self.tables, moves=3, interval=2)
            yield "hard players, chat and the lobby", await self.server.measure(self.tables, **MOVES)
            self.call("ask_for_reviews", table_ids=self.staged["finished"])
            yield f"and {REVIEWS} reviews", await self.server.measure(self.tables, **MOVES)
            self.call("start_soon", tournament_id=self.staged["tournament"])
            run = await self.server.measure(self.tables, **MOVES)
            assert self.call("tables_dealt", tournament_id=self.staged["tournament"]) == ENTRANTS // 3
            yield f"and a round dealt for {ENTRANTS}", run

    @asynccontextmanager
    async def in_the_background(self):
        lobby = Table("", [])
        readers = [await Page(lobby).open(self.portal.port, "/ws/?lobby", "") for _ in range(LOBBY_READERS)]
        work = [self.chat(), self.open_tables(), *map(self.play_alone, self.alone, itertools.count())]
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(each) for each in work]
            yield
            for task in tasks:
                task.cancel()
        await asyncio.gather(*(reader.socket.close() for reader in readers))

    async def play_alone(self, table, number):
        """Its two hard players answer at once, so this makes a move every 2 s too."""
        await asyncio.sleep(6 * number / HARD_TABLES)
        while True:
            began = time.monotonic()
            await table.move()
            await asyncio.sleep(began + 6 - time.monotonic())

    async def chat(self):
        for table in itertools.cycle(self.tables):
            await table.pages[0].socket.send(json.dumps({"say": "Well played"}))
            await asyncio.sleep(1 / LINES_A_SECOND)

    async def open_tables(self):
        for token in itertools.cycle(self.staged["tokens"]):
            table = {"seats": ["me", "open", "open"], "public": True}
            reply = await asyncio.to_thread(call, self.portal.url, token, "/tables", table)
            assert reply.status < 300, reply.text
            await asyncio.sleep(1 / LISTINGS_A_SECOND)
