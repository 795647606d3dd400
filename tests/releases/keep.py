"""Keeps this version's data and its migrations' digests, at a release: python -m tests.releases.keep"""

import hashlib
import json
import sqlite3
import sys
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from tests.cluster import CHECKOUT, inside
from tests.server import Portal

KEPT = Path(__file__).with_name("kept")


def migration_digests():
    paths = sorted(path for app in ("*", "games/*") for path in CHECKOUT.glob(f"{app}/migrations/[0-9]*.py"))
    return {
        path.relative_to(CHECKOUT).as_posix(): hashlib.sha256(path.read_text("utf-8").encode()).hexdigest()
        for path in paths
    }


def database_of(portal):
    return portal.folder / "data" / "thousand.sqlite3"


def keep(release):
    with tempfile.TemporaryDirectory() as scratch:
        portal = Portal(Path(scratch), THOUSAND_PACE="1")
        portal.manage("migrate")
        answers = inside(portal, "tests.releases.club.stage")
        with closing(sqlite3.connect(database_of(portal))) as database:
            dump = "".join(f"{statement}\n" for statement in database.iterdump())
    release.mkdir(parents=True)
    (release / "database.sql").write_text(dump, "utf-8")
    for name, data in [("answers", answers), ("migrations", migration_digests())]:
        (release / f"{name}.json").write_text(json.dumps(data, ensure_ascii=False, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    if (KEPT / version).exists():
        sys.exit(f"The data of {version} is kept already. Raise the version in pyproject.toml first.")
    keep(KEPT / version)
