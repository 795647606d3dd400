"""The embedded portal: web server, sweep and Celery worker in one process."""

import asyncio
import shlex
import socket
import sys
import threading

import ifaddr
from celery.beat import Scheduler, Service
from celery.worker import WorkController
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.core.management import call_command
from django.utils.module_loading import import_string

from accounts.models import User
from games.tables import services, sweep
from portal import assets
from portal.celery import app as celery_app

ANY_ADDRESS = {"0.0.0.0", "::"}
# Far above what consumers accept, so that they can explain a refusal; beyond it the socket is closed.
MAX_FRAME_BYTES = 128 * 1024


def serve(*, host: str, port: int) -> bool:
    """Run until stopped. False if the address could not be had."""
    settings.ALLOWED_HOSTS += own_names(host)
    call_command("migrate", interactive=False, verbosity=0)
    if not settings.DEBUG:
        assets.collect()
    # A loop holds its tasks only weakly.
    background: list[asyncio.Task[None]] = []

    def ready() -> None:
        # Before anyone can move, so that no clock is charged for the time that the portal was down.
        services.forgive_downtime()
        background.append(asyncio.get_event_loop().create_task(sweep.run()))
        if not settings.REDIS_URL:
            start_celery()
        announce(host, server.listening_addresses[0][1])

    server = Server(
        import_string(settings.ASGI_APPLICATION),
        endpoints=build_endpoint_description_strings(host=host, port=port),
        ready_callable=ready,
        # By default Daphne closes a day-old socket with a code on which htmx never reconnects.
        websocket_timeout=-1,
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
    )
    server.run()
    return not server.abort_start


def own_names(host: str) -> list[str]:
    """The names under which browsers reach a server that listens on `host`."""
    if host not in ANY_ADDRESS:
        return [f"[{host}]" if ":" in host else host]
    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    name = socket.gethostname()
    return [*(ip if isinstance(ip, str) else f"[{ip[0]}]" for ip in addresses), name, f"{name}.local"]


def start_celery() -> None:
    # Both would import the tasks, and two threads must not do that at once.
    celery_app.loader.import_default_modules()
    # With a limit on prefetching, a burst of tasks waits two seconds for each late acknowledgement.
    worker = WorkController(app=celery_app, pool="threads", concurrency=4, prefetch_multiplier=0)
    beat = Service(celery_app, scheduler_cls=Scheduler)
    for name, service in (("worker", worker), ("beat", beat)):
        threading.Thread(target=service.start, name=f"celery-{name}", daemon=True).start()


def announce(host: str, port: int) -> None:
    for name in own_names(host):
        if not name.startswith("[fe80"):
            print(f"Thousand is running at http://{name}:{port}/")
    if not User.objects.filter(is_superuser=True).exists():
        data = f"THOUSAND_DATA={shlex.quote(str(settings.DATA_DIR))}"
        print("There is no admin yet. To make one, run this and then log in at /admin/:")
        print(f"  {data} {shlex.quote(sys.argv[0])} manage createsuperuser")
    print(f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it.", flush=True)
