"""Runs pytest, with the given arguments, on a throwaway PostgreSQL in place of SQLite."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.cluster import Postgres

if __name__ == "__main__":
    # PostgreSQL is outside this process's group, so only an orderly exit stops it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder, Postgres(Path(folder), durable=False) as postgres:
        environment = {**os.environ, "THOUSAND_TEST_POSTGRES": postgres.url}
        status = subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment)
    sys.exit(status)
