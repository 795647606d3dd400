"""Times the lobby, leaderboards and profiles on a big portal: python -m tools.benchmarks.pages"""

import argparse
import os
import statistics
import sys
import time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402

from accounts.models import User  # noqa: E402
from ratings.models import Standing  # noqa: E402
from tools.benchmarks.population import REGULAR, populate  # noqa: E402

TARGET_MS = 100
RUNS = 15


def pages():
    """Each page with its reader: the last in the ratings, whose own rank costs the most to find."""
    last, regular = Standing.objects.filter(period="all").earliest("rating").user, User.objects.get(pk=1)
    return [
        ("lobby", last, "/lobby/"),
        ("lobby, for the busiest player", regular, "/lobby/"),
        ("leaderboard, first page", last, "/leaderboard/"),
        ("leaderboard, last page", last, "/leaderboard/?page=999999"),
        ("leaderboard, jump to your own row", last, "/leaderboard/?page=mine"),
        ("points, last page", last, "/leaderboard/?by=points&page=999999"),
        ("wins of the month, last page", last, "/leaderboard/?by=wins&period=month&page=999999"),
        ("search with few matches", last, "/leaderboard/?q=999"),
        ("search that matches half the names", last, "/leaderboard/?q=ИГРОК"),
        ("search with no match", last, "/leaderboard/?q=nobody"),
        ("profile", last, f"/players/{last.username}/"),
        ("profile of the busiest, last page", last, f"/players/{REGULAR}/?page=999999"),
        ("profile of the busiest, unplayed pool", last, f"/players/{REGULAR}/?pool=solo"),
    ]


def measure(reader, path):
    """Queries, and the median CPU and wall milliseconds of a whole request through the middleware."""
    client = Client(SERVER_NAME="localhost")
    client.force_login(reader)
    cpu, wall = [], []
    for _ in range(RUNS):
        cpu_start, wall_start = time.process_time(), time.perf_counter()
        response = client.get(path)
        cpu.append(time.process_time() - cpu_start)
        wall.append(time.perf_counter() - wall_start)
        assert response.status_code == 200, (path, response.status_code)
    with CaptureQueriesContext(connection) as queries:
        client.get(path)
    return len(queries), 1000 * statistics.median(cpu), 1000 * statistics.median(wall)


def report(players):
    """Prints a table, and gives the CPU time of the slowest page."""
    connection.close()
    settings.DATABASES["default"]["NAME"].unlink(missing_ok=True)
    call_command("migrate", verbosity=0)
    results, live_tables = 10 * players, 3 * players // 100
    populate(players=players, results=results, live_tables=live_tables)
    print(f"\n{players:,} players, {results:,} results, {live_tables:,} live tables")
    print(f"{'':40}{'queries':>8}{'CPU ms':>8}{'wall ms':>8}")
    slowest = 0
    for name, reader, path in pages():
        queries, cpu, wall = measure(reader, path)
        print(f"{name:40}{queries:8}{cpu:8.0f}{wall:8.0f}", flush=True)
        slowest = max(slowest, cpu)
    return slowest


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int, nargs="*", default=[10_000, 100_000])
    if max(report(players) for players in parser.parse_args().players) >= TARGET_MS:
        sys.exit(f"A page took {TARGET_MS} ms of CPU or more.")
