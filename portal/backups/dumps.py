"""PostgreSQL's part of a backup, by its own programs: pg_dump, pg_restore and psql."""

import errno
import os
import shutil
import subprocess
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from psycopg.conninfo import make_conninfo

from core.full_disk import DiskFull

PROGRAMS = ["pg_dump", "pg_restore", "psql"]
# A dump that waits for a server which has vanished would hold up every later one.
LONGEST_SECONDS = 6 * 60 * 60


class ToolFailed(OSError):
    """One of the programs has refused, and this is what it said."""


def missing_programs() -> list[str]:
    return [name for name in PROGRAMS if not shutil.which(name)]


def dump(target: Path) -> None:
    """One moment of the database, however busy it is."""
    _run("pg_dump", "--format=custom", "--compress=1", f"--file={target}", connects=True)


def checked_migrations(file: Path) -> set[tuple[str, str]]:
    """Reads the whole dump first."""
    _run("pg_restore", f"--file={os.devnull}", str(file))
    script = _run("pg_restore", "--data-only", "--table=django_migrations", "--file=-", str(file))
    rows = (line.split("\t") for line in script.splitlines() if "\t" in line)
    return {(app, name) for _id, app, name, _applied in rows}


def load(file: Path, *, first: list[str]) -> None:
    """In one transaction with the statements in `first`."""
    script = file.with_suffix(".sql")
    _run("pg_restore", "--clean", "--if-exists", "--no-owner", "--no-acl", f"--file={script}", str(file))
    options = ["--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1"]
    _run("psql", *options, *(f"--command={each}" for each in first), f"--file={script}", connects=True)


def _run(program: str, *arguments: str, connects: bool = False) -> str:
    if program in missing_programs():
        raise CommandError(f"{program} is not installed. On Debian: apt-get install postgresql-client")
    environment = {**os.environ, "LC_ALL": "C"}
    if connects:
        options = {k: v for k, v in connection.get_connection_params().items() if isinstance(v, str | int)}
        # Anybody on the machine can read a command line.
        if password := options.pop("password", None):
            environment["PGPASSWORD"] = str(password)
        arguments = (f"--dbname={make_conninfo('', **options)}", "--no-password", *arguments)
    try:
        done = subprocess.run(
            [program, *arguments], env=environment, capture_output=True, timeout=LONGEST_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise ToolFailed(f"{program} did not end.") from None
    if done.returncode:
        words = " ".join(done.stderr.decode(errors="replace").split())[-500:]
        raise DiskFull(words) if os.strerror(errno.ENOSPC) in words else ToolFailed(words)
    return done.stdout.decode(errors="replace")
