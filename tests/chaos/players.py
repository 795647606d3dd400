"""People who play on through faults, as a page or a careful program does, and note what they are told."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

from websockets import WebSocketException

from tests.clients import Page, call, modest_move

# A third of all moves take half of a turn's time, so an outage has little slack to hide in.
THINKING = [0.1, 0.3, 2.5]
# As in static/js/connection.js.
QUIET, PATIENCE, LONGEST_RECONNECT = 3, 4, 2
IMPATIENCE = 1.5


class Stopped(Exception):
    pass


class Crowd:
    def __init__(self, urls):
        self.urls = urls
        # Moves as (table, the move's place in the log, move).
        self.sent, self.acknowledged = set(), set()
        self.is_closing, self._is_stopped = threading.Event(), threading.Event()
        self._threads = ThreadPoolExecutor(100)
        self._jobs = []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._is_stopped.set()
        self._threads.shutdown()

    def begin(self, work, *arguments):
        self._jobs.append(job := self._threads.submit(work, *arguments))
        return job

    def is_done(self):
        """Raises whatever has gone wrong for any player."""
        outcomes = [job.result() for job in self._jobs if job.done()]
        return len(outcomes) == len(self._jobs)

    def ask(self, person, path, body=None):
        """Call the API until some web process gives an answer."""
        while True:
            with suppress(OSError, HTTPException):
                reply = call(random.choice(self.urls), person["token"], path, body)
                if reply.status < 500:
                    return reply
            self._wait(0.3)

    def play_for_stakes(self, tables, regulars):
        """One game after another, at `tables`, which others take from too."""
        for table in tables:
            self.play_one_game(table, regulars)
            if self.is_closing.is_set():
                return

    def play_one_game(self, table, regulars, sleeper=None):
        table_id, host = table
        if sleeper:
            self.ask(sleeper, f"/tables/{table_id}/seat", {})
        guests = random.sample([name for name in regulars if name != host], 1 if sleeper else 2)
        for seat in [self.begin(self._sit_and_play, regulars[name], table_id) for name in [host, *guests]]:
            seat.result()

    def play_tournament(self, person, rounds):
        for _round in range(rounds):
            while not (tables := self.ask(person, "/tables").json["mine"]):
                self._wait(0.5)
            self._play(person, tables[0]["id"])

    def leave_spare_tables(self, person):
        for table in self.ask(person, "/tables").json["mine"]:
            if table["status"] == "waiting":
                self.ask(person, f"/tables/{table['id']}/leave", {})

    def _sit_and_play(self, person, table_id):
        reply = self.ask(person, f"/tables/{table_id}/seat", {})
        assert reply.status == 200, reply.text
        self._play(person, table_id)

    def _play(self, person, table_id):
        random.choice([self._play_by_api, self._play_by_socket])(person, table_id)

    def _play_by_api(self, person, table_id):
        path = f"/tables/{table_id}"
        view = self.ask(person, path).json
        while view["status"] in ("waiting", "playing"):
            self._wait(0)
            if not view["legal"]:
                view = self.ask(person, f"{path}?after={view['seq']}").json
                continue
            self._wait(self._thinking())
            self.sent.add(move := (table_id, view["seq"] + 1, modest_move(view["legal"])))
            reply = self.ask(person, f"{path}/moves", {"seq": view["seq"], "move": move[2]})
            # It is stale if an earlier attempt got through, and only its answer was lost.
            assert reply.status in (200, 409), reply.text
            if reply.status == 200:
                self.acknowledged.add(move)
            view = (reply if reply.status == 200 else self.ask(person, path)).json

    def _play_by_socket(self, person, table_id):
        taps = {}
        while True:
            # A proxy tries the next process at once if one refuses the connection.
            for url in random.sample(self.urls, len(self.urls)):
                try:
                    with Page(
                        url, table_id, person["cookie"], open_timeout=PATIENCE, close_timeout=0
                    ) as page:
                        return self._play_on(page, table_id, taps)
                except ConnectionRefusedError:
                    continue
                except (OSError, WebSocketException):
                    break
            self._wait(random.uniform(0, LONGEST_RECONNECT))

    def _play_on(self, page, table_id, taps):
        """`taps` has the time at which the person will next tap, for each turn that they have seen."""
        heard_at, has_pinged, pending = time.monotonic(), False, None
        while not page.is_over:
            self._wait(0)
            with suppress(TimeoutError):
                page.read(timeout=0.1)
                heard_at, has_pinged = time.monotonic(), False
            now = time.monotonic()
            if pending and page.seq >= pending[1]:
                self.acknowledged.add(pending)
                pending = None
            if page.legal and now >= taps.setdefault(page.seq, now + self._thinking()):
                self.sent.add(pending := (table_id, page.seq + 1, modest_move(page.legal)))
                page.send(seq=page.seq, move=pending[2])
                taps[page.seq] = now + IMPATIENCE
            if now - heard_at > QUIET + PATIENCE:
                raise TimeoutError
            if now - heard_at > QUIET and not has_pinged:
                page.send(action="ping")
                has_pinged = True

    def _thinking(self):
        return 0 if self.is_closing.is_set() else random.choice(THINKING)

    def _wait(self, seconds):
        if self._is_stopped.wait(seconds):
            raise Stopped
