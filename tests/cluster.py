"""A scaled-out portal on loopback: throwaway PostgreSQL and Redis, web processes, workers and beat.

with Cluster(webs=2) as cluster:
    print(cluster.webs[0].url, cluster.manage("check_books"))
    cluster.redis.kill()
    cluster.redis.start()
"""

import os
import pwd
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psycopg

from tests.insider import insider_for
from tests.server import THOUSAND

PATIENCE = 120
CHECKOUT = Path(__file__).parents[1]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def program(name):
    """Debian keeps PostgreSQL's programs off the PATH."""
    places = [os.environ["PATH"], "/usr/sbin", *sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")))]
    found = shutil.which(name, path=os.pathsep.join(places))
    assert found, f"These tests need {name}. On Debian: apt-get install postgresql redis-server caddy pebble"
    return found


def succeed(command, environment, **options):
    done = subprocess.run(command, env=environment, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def inside(portal, function, **arguments):
    """Call a function of the tests against a running portal's database. JSON goes in and comes out.

    A caller that has not set up Django, and so cannot import the function, gives its dotted name.
    """
    name = function if isinstance(function, str) else f"{function.__module__}.{function.__name__}"
    return insider_for(frozenset(portal.environment.items())).call(name, arguments)


class Service:
    """A process group with a log, which is up once the log matches `ready`."""

    def __init__(self, log, command, ready, **options):
        self.name, self.log = log.stem, log
        self.command, self.ready, self.options = [str(word) for word in command], ready, options
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        self.launch()
        self.wait_until_ready()

    def launch(self):
        self.already = len(self.output())
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, process_group=0, **{"cwd": "/", **self.options}
            )

    def wait_until_ready(self):
        deadline = time.monotonic() + PATIENCE
        while not re.search(self.ready, self.output()[self.already :]):
            if time.monotonic() > deadline or not self.is_running:
                self.kill()
                raise AssertionError(f"{self.name} did not start:\n{self.output()[self.already :]}")
            time.sleep(0.05)

    def kill(self):
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def output(self):
        return self.log.read_text(errors="replace") if self.log.exists() else ""


class Postgres(Service):
    """`durable=False` trades safety in a power cut for speed."""

    def __init__(self, folder, *, durable=True):
        self.port = free_port()
        self.url = f"postgres://thousand@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root, and its own user cannot enter root's temporary folders.
        self.data = Path(tempfile.mkdtemp(prefix="thousand-postgres-"))
        owner = {}
        if os.geteuid() == 0:
            account = pwd.getpwnam("postgres")
            owner = {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
            os.chown(self.data, account.pw_uid, account.pw_gid)
        initdb = [program("initdb"), "--username=thousand", "--auth=trust", "--no-sync", "--encoding=UTF8"]
        subprocess.run(
            [*initdb, "--locale=C.UTF-8", self.data], check=True, capture_output=True, cwd="/", **owner
        )
        command = [program("postgres"), "-D", self.data, "-h", "127.0.0.1", "-p", self.port, "-k", ""]
        command += [] if durable else ["-F"]
        super().__init__(folder / "postgres.log", command, "ready to accept connections", **owner)

    def __exit__(self, *exception):
        self.kill()
        shutil.rmtree(self.data)

    def kill(self):
        """A crash: no checkpoint and no goodbye, so the next start recovers from the log."""
        if self.process:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()
            self.process = None

    def query(self, sql, *parameters):
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(sql, parameters or None)
            return cursor.fetchall() if cursor.description else []


class Redis(Service):
    """Keeps nothing on disk, so a restart loses every queued task and counter."""

    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        super().__init__(folder / "redis.log", command, "Ready to accept connections", cwd=folder)


class Web(Service):
    def __init__(self, log, environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__(log, [THOUSAND, "serve", "--port", self.port], "running at", env=environment)


class Cluster:
    """Logs go to `folder`, by default a temporary one. `variables` are added to the environment.

    With `link`, the last web process reaches each server through `link(server)`.
    """

    def __init__(
        self, folder=None, *, webs=2, workers=("default", "bots"), beat=True, link=None, **variables
    ):
        self._folder, self._variables, self._link = folder, variables, link
        self._shape = webs, workers, beat

    def __enter__(self):
        with ExitStack() as stack:
            # The services are outside this process's group, so only an orderly exit stops them.
            stack.callback(
                signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler)
            )
            self.folder = self._folder or Path(stack.enter_context(tempfile.TemporaryDirectory()))
            self.postgres = stack.enter_context(Postgres(self.folder))
            self.redis = stack.enter_context(Redis(self.folder))
            self.environment = {
                **os.environ,
                "DJANGO_SETTINGS_MODULE": "portal.settings",
                "DATABASE_URL": self.postgres.url,
                "REDIS_URL": self.redis.url,
                "THOUSAND_DATA": str(self.folder / "data"),
                "THOUSAND_PACE": "0",
                "THOUSAND_BACKUPS": "0",
                **self._variables,
            }
            webs, queues, beat = self._shape
            self.webs = [Web(self.folder / f"web{n}.log", self.environment) for n in range(webs)]
            if self._link:
                links = [stack.enter_context(self._link(server)) for server in (self.postgres, self.redis)]
                self.links = {self.webs[-1].name: links}
                urls = {"DATABASE_URL": links[0].url, "REDIS_URL": links[1].url}
                self.webs[-1].options["env"] = self.environment | urls
            self.workers = {queue: self.worker(queue) for queue in queues}
            self.beat = self._celery("beat", "beat") if beat else None
            # All at once, as an orchestrator would.
            for service in self.processes:
                stack.callback(service.kill)
                service.launch()
            for service in self.processes:
                service.wait_until_ready()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()

    @property
    def processes(self):
        """The portal's own processes."""
        return [*self.webs, *self.workers.values(), *filter(None, [self.beat])]

    def manage(self, *arguments):
        return succeed([THOUSAND, "manage", *arguments], self.environment)

    def worker(self, queue):
        return self._celery(f"worker-{queue}", "worker", "--queue", queue, "--concurrency", 1)

    def _celery(self, name, *arguments):
        return Service(
            self.folder / f"{name}.log", [THOUSAND, *arguments], "is running", env=self.environment
        )
