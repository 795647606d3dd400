"""Sockets that do what the table page does: read the pushed HTML, press a button, keep a heartbeat."""

import asyncio
import json
import random
import time

from websockets.asyncio.client import connect

from tests.clients import PATIENCE, Screen, modest_move

# As in static/js/connection.js.
QUIET_SECONDS, PRESENCE_SECONDS = 5.5, 25


class Page(Screen):
    def __init__(self, table):
        super().__init__()
        self.table = table
        self.heard_at = self.pinged_at = time.monotonic()

    async def open(self, port, path, session):
        self.socket = await connect(
            f"ws://127.0.0.1:{port}{path}",
            origin=f"http://127.0.0.1:{port}",
            additional_headers={"Cookie": f"sessionid={session}"},
            compression=None,
            ping_interval=None,
            proxy=None,
            open_timeout=PATIENCE,
        )
        self.listener = asyncio.create_task(self.listen())
        await self.ping()
        # Pages were not all opened at once.
        self.pinged_at -= random.uniform(0, PRESENCE_SECONDS)
        return self

    async def listen(self):
        async for message in self.socket:
            self.heard_at = time.monotonic()
            self.show(message)
            self.table.news.set()

    def show(self, pushed):
        assert 'id="notice"' not in pushed, f"The server refused a move: {pushed}"
        super().show(pushed)
        self.table.cards_pushed += [len(pushed.encode())] * ('data-sound="card"' in pushed)
        # Such a card is marked once, on its holder's page alone.
        self.table.self_played += "held--chosen" in pushed

    async def beat(self):
        now = time.monotonic()
        if now - self.heard_at > QUIET_SECONDS or now - self.pinged_at > PRESENCE_SECONDS:
            await self.ping()

    async def ping(self):
        self.heard_at = self.pinged_at = time.monotonic()
        await self.socket.send('{"action": "ping", "visible": true, "live": true}')


class EchoPage(Page):
    def show(self, pushed):
        self.seq += 1

    async def ping(self):
        pass


class Table:
    page_class = Page

    def __init__(self, table_id, sessions):
        self.id, self.sessions = table_id, sessions
        self.path = f"/ws/?table={table_id}"
        self.news = asyncio.Event()
        self.self_played = 0
        # The size of each push that showed a card being played.
        self.cards_pushed = []

    async def open(self, ports, spectators=0):
        """With several web processes, the players of one table are spread over them."""
        earlier = len(self.cards_pushed)
        self.pages = [
            await self.page_class(self).open(ports[index % len(ports)], self.path, session)
            for index, session in enumerate([*self.sessions, *[""] * spectators])
        ]
        await self.until(self.is_ready)
        # A socket's first push is the whole page.
        del self.cards_pushed[earlier:]

    async def close(self):
        await asyncio.gather(*(page.socket.close() for page in self.pages))
        await asyncio.gather(*(page.listener for page in self.pages))

    def is_ready(self):
        return any(page.is_mine for page in self.pages) and len({page.seq for page in self.pages}) == 1

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self.news.clear()
                await self.news.wait()

    def next_message(self):
        page = next(page for page in self.pages if page.is_mine)
        return page, {"seq": str(page.seq), "move": modest_move(page.legal)}

    async def move(self):
        """Seconds from sending a move until every socket of the table has it."""
        await self.until(self.is_ready)
        page, message = self.next_message()
        seq, sent_at = page.seq, time.perf_counter()
        await page.socket.send(json.dumps(message))
        await self.until(lambda: all(each.seq > seq for each in self.pages))
        return time.perf_counter() - sent_at


class EchoTable(Table):
    page_class = EchoPage

    def __init__(self, number):
        super().__init__(number, [""] * 3)
        self.path = f"/table{number}/"

    def is_ready(self):
        return True

    def next_message(self):
        return self.pages[0], {"seq": "1", "move": "play QH"}


async def open_all(tables, ports, spectators=0):
    for start in range(0, len(tables), 10):
        await asyncio.gather(*(table.open(ports, spectators) for table in tables[start : start + 10]))


async def close_all(tables):
    await asyncio.gather(*(table.close() for table in tables))


async def keep_beating(tables):
    pages = [page for table in tables for page in table.pages]
    while True:
        for start in range(10):
            for page in pages[start::10]:
                await page.beat()
            await asyncio.sleep(0.05)


async def play(tables, *, moves, interval):
    """Every table moves once in each interval, at a random moment of it. Returns the latencies."""
    started, dice = time.monotonic(), random.Random(1)

    async def play_table(table):
        latencies = []
        for number in range(moves):
            await asyncio.sleep(started + (number + dice.random()) * interval - time.monotonic())
            latencies.append(await table.move())
        return latencies

    return [each for latencies in await asyncio.gather(*map(play_table, tables)) for each in latencies]
