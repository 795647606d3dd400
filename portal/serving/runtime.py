"""`thousand serve`: the web server and the sweep and, unless scaled out, all background work too."""

import asyncio
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from typing import NoReturn

import ifaddr
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.signals import request_finished
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.utils.module_loading import import_string

from accounts import first_admin
from games.tables.live import sweep
from portal import environment, hosts
from portal.backends import assets
from portal.backups import aftermath, archives, handover
from portal.folder import DataFolder, InUse
from portal.serving import bodies, cluster, protocol, tuning, workers

ANY_ADDRESS = {"0.0.0.0", "::"}
# Far above what consumers accept, so that they can explain a refusal; beyond it the socket is closed.
MAX_FRAME_BYTES = 128 * 1024
# -P keeps the current folder off the import path.
THIS_PROGRAM = [sys.executable, "-P", "-m", "portal"]
FOLDER = DataFolder(settings.DATA_DIR)


def serve(*, host: str, port: int) -> int:
    """Run until stopped, and return the exit status."""
    settings.ALLOWED_HOSTS += own_names(host)
    if settings.DATABASE_URL:
        cluster.join()
    with nullcontext(False) if settings.DATABASE_URL else embedded_data() as was_handed_backup:
        if not settings.DEBUG:
            assets.collect()
        # Django would import every view during the first request, while all the sockets wait.
        import_module(settings.ROOT_URLCONF)
        tuning.shorten_pauses()
        tuning.allow_many_sockets()
        return listen(host, port, was_handed_backup=was_handed_backup)


@contextmanager
def embedded_data() -> Iterator[bool]:
    """Have the data folder to ourselves, with its database up to date. Says if a backup was waiting."""
    try:
        with FOLDER.held(patience=3):
            was_handed_backup = handover.is_waiting(FOLDER)
            is_restored = was_handed_backup and handover.take(FOLDER)
            FOLDER.check()
            if not settings.SECRET_KEY_IS_GIVEN:
                settings.SECRET_KEY = environment.secret_key(settings.DATA_DIR)
            if not is_restored:
                back_up_before_upgrading()
            call_command("migrate", interactive=False, verbosity=0)
            FOLDER.note_use()
            aftermath.settle()
            # The sockets' thread keeps its connection, but a request's thread ends with the request.
            request_finished.connect(lambda **_details: connections.close_all(), weak=False)
            yield was_handed_backup
    except InUse as error:
        raise CommandError(
            f"Another portal is already serving {settings.DATA_DIR}. Stop it, or name another --data folder."
        ) from error


def back_up_before_upgrading() -> None:
    executor = MigrationExecutor(connection)
    if executor.loader.applied_migrations and executor.migration_plan(executor.loader.graph.leaf_nodes()):
        backup = archives.save(FOLDER, "before-migration")
        print(f"Backed up to {backup} before upgrading the database.", flush=True)


def listen(host: str, port: int, *, was_handed_backup: bool) -> int:
    # A loop holds its tasks only weakly.
    background: list[asyncio.Task[None]] = []

    def ready() -> None:
        loop, bound_port = asyncio.get_event_loop(), server.listening_addresses[0][1]
        settings.PUBLIC_ORIGIN = hosts.public_origin(
            settings.HOSTS, behind_proxy=settings.BEHIND_PROXY, own_names=own_names(host), port=bound_port
        )
        bodies.bound_bodies(server)
        protocol.correct_sockets(server)
        background.extend(map(loop.create_task, [sweep.run(), tuning.collector.run()]))
        if not settings.DATABASE_URL:
            workers.start_in_threads()
            if was_handed_backup:
                handover.clear(FOLDER)
            background.append(loop.create_task(restart_for_restore(host, bound_port)))
        announce(host, bound_port)
        connections.close_all()

    server: Server = protocol.CorrectedServer(  # type: ignore[no-untyped-call]
        import_string(settings.ASGI_APPLICATION),
        endpoints=build_endpoint_description_strings(host=host, port=port),
        ready_callable=ready,
        proxy_forwarded_address_header="X-Forwarded-For" if settings.BEHIND_PROXY else None,
        # By default Daphne closes a day-old socket with a code on which htmx never reconnects.
        websocket_timeout=-1,
        # Longer than a hidden page waits between its own pings.
        ping_interval=70,
        # Daphne allows 5 s, which a busy process may miss when many pages connect at once.
        websocket_handshake_timeout=20,
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
    )
    server.run()
    if server.abort_start:
        raise CommandError(f"Cannot listen on {host}, port {port}. Choose another --port or --host.")
    # Python would wait for threads that wait for the stopped loop. Their work is in transactions, and is
    # found again at the next start, as after a crash.
    sys.stdout.flush()
    os._exit(0)


async def restart_for_restore(host: str, port: int) -> NoReturn:
    while not handover.is_waiting(FOLDER):  # noqa: ASYNC110
        await asyncio.sleep(0.5)
    print("Restarting from a backup.", flush=True)
    os.execv(sys.executable, [*THIS_PROGRAM, "serve", "--host", host, "--port", str(port)])


def own_names(host: str) -> list[str]:
    """The names under which browsers reach a server that listens on `host`."""
    if host not in ANY_ADDRESS:
        return [f"[{host}]" if ":" in host else host]
    addresses = [ip.ip for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4 or ":" in host]
    name = socket.gethostname()
    return [*(ip if isinstance(ip, str) else f"[{ip[0]}]" for ip in addresses), name, f"{name}.local"]


def announce(host: str, port: int) -> None:
    for name in own_names(host):
        if not name.startswith("[fe80"):
            print(f"Thousand is running at http://{name}:{port}/")
    print(f"Links in mail lead to {settings.PUBLIC_ORIGIN}/. The first name in THOUSAND_HOSTS sets that.")
    if first_admin.is_wanted():
        print(
            f"There is no admin yet. To become one, open this link, which works once:\n  {first_admin.link()}"
        )
    print(
        f"Its data is in {'PostgreSQL' if settings.DATABASE_URL else settings.DATA_DIR}. Ctrl-C stops it.",
        flush=True,
    )
