"""Runs pytest, with the given arguments, on a throwaway PostgreSQL in place of SQLite."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.cluster import Postgres

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Postgres(Path(folder), durable=False) as postgres:
        environment = {**os.environ, "THOUSAND_TEST_POSTGRES": postgres.url}
        status = subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment)
    sys.exit(status)
