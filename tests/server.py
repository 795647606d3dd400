"""A real `thousand serve` process for tests."""

import atexit
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

from filelock import FileLock

THOUSAND = Path(sys.executable).with_name("thousand")
RUN_FOLDER = "THOUSAND_TEST_RUN_FOLDER"


class Portal:
    def __init__(self, folder, *, command=THOUSAND, **variables):
        self.folder = folder
        self.command = command
        self.log = folder / "server.log"
        self.port = 0
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "portal.settings",
            "THOUSAND_DATA": str(folder / "data"),
            "THOUSAND_PACE": "0",
            "THOUSAND_BACKUPS": "0",
            **variables,
        }

    @classmethod
    def ready_made(cls, folder, **variables):
        """A new portal that is spared the migrations too."""
        shutil.copytree(_new_data(), folder / "data", ignore=shutil.ignore_patterns("static"))
        return cls.quick(folder, **variables)

    @classmethod
    def quick(cls, folder, **variables):
        """A portal that is spared the collecting of static files and the slow hashing of passwords."""
        static = str(_new_data() / "static")
        return cls(
            folder, DJANGO_SETTINGS_MODULE="tests.server_settings", THOUSAND_TEST_STATIC=static, **variables
        )

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """Starts on a free port, or after a kill on the same one."""
        already = len(self.output())
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [self.command, "serve", "--port", str(self.port)],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        self.port = int(self.wait_for(r"running at http://127\.0\.0\.1:(\d+)", after=already)[1])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def output(self):
        return self.log.read_text() if self.log.exists() else ""

    def wait_for(self, pattern, *, after=0):
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline and self.process.poll() is None:
            if found := re.search(pattern, self.output()[after:]):
                return found
            time.sleep(0.05)
        self.kill()
        raise AssertionError(f"The server never printed {pattern!r}:\n{self.output()}")

    def manage(self, *arguments, **variables):
        done = subprocess.run(
            [self.command, "manage", *arguments],
            env={**self.environment, **variables},
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout


@cache
def run_folder():
    """A temporary folder for the whole run. Processes that are started after the first call share it."""
    if RUN_FOLDER not in os.environ:
        os.environ[RUN_FOLDER] = tempfile.mkdtemp(prefix="thousand-tests-")
        atexit.register(shutil.rmtree, os.environ[RUN_FOLDER], ignore_errors=True)
    return Path(os.environ[RUN_FOLDER])


def _new_data():
    """What a first start leaves in an empty data folder. Whichever worker needs it first makes it."""
    folder = run_folder()
    with FileLock(folder / "lock"):
        if not (folder / "new").exists():
            with Portal(Path(tempfile.mkdtemp(dir=folder))) as portal:
                pass
            (portal.folder / "data").rename(folder / "new")
    return folder / "new"
