"""PostgreSQL and Redis as hosts really have them: frozen, tuned, brought back from a dump, or behind TLS."""

import os
import signal
from contextlib import redirect_stdout, suppress
from types import SimpleNamespace

import kombu.exceptions
import pytest
import redis
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.core.cache import cache
from django.db import connection

from games.tables.models import Table
from portal.celery import app
from portal.serving import cluster as joining
from tests.clients import eventually, fetch
from tests.cluster import Service, free_port, inside, program, succeed
from tests.games.tables.tables import person, table_of
from tests.scaled.conftest import METRICS_TOKEN


def test_monitors_are_answered_while_postgresql_is_frozen(cluster):
    url = cluster.webs[0].url
    backends = cluster.postgres.query(
        "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid() AND backend_type = 'client backend'"
    )
    frozen = [cluster.postgres.process.pid, *(pid for (pid,) in backends)]
    try:
        signal_each(frozen, signal.SIGSTOP)
        health = fetch(f"{url}/healthz")
        metrics = fetch(f"{url}/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
    finally:
        signal_each(frozen, signal.SIGCONT)

    assert (health.status, health.json["database"], metrics.status) == (503, False, 200)
    eventually(lambda: fetch(f"{url}/healthz").status == 200)


def signal_each(processes, number):
    for process in processes:
        with suppress(ProcessLookupError):
            os.kill(process, number)


def portal_in(cluster, database):
    cluster.postgres.query(f"CREATE DATABASE {database}")
    cluster.postgres.query(f"ALTER DATABASE {database} SET synchronous_commit = off")
    url = cluster.postgres.url.removesuffix("postgres") + database
    redis_url = cluster.redis.url.removesuffix("0") + "2"
    return SimpleNamespace(
        url=url, environment={**cluster.environment, "DATABASE_URL": url, "REDIS_URL": redis_url}
    )


def start_and_stake(name):
    """Starts before and after a new staked game. Gives every game's status, and how commits are made."""
    with redirect_stdout(None):
        joining.join()
    table_of([person(f"{name}{each}") for each in range(3)], stake=100)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM (FULL, FREEZE) portal_placement")
    joining.join()
    with connection.cursor() as cursor:
        cursor.execute("SHOW synchronous_commit")
        return [*Table.objects.order_by("status").values_list("status", flat=True), *cursor.fetchone()]


@pytest.mark.long
def test_a_database_that_came_out_of_a_dump_is_recognised_and_its_commits_are_synced(cluster, tmp_path):
    first, second = portal_in(cluster, "dumped"), portal_in(cluster, "loaded")
    assert inside(first, start_and_stake, name="Before") == ["playing", "on"]

    succeed([program("pg_dump"), "--format=custom", "--file", tmp_path / "dump", first.url], os.environ)
    succeed([program("pg_restore"), "--dbname", second.url, tmp_path / "dump"], os.environ)

    assert inside(second, start_and_stake, name="After") == ["cancelled", "playing", "on"]


def clients_that_connect():
    clients = {
        "celery": lambda: app.connection().ensure_connection(max_retries=0),
        # Past the fallback to memory, which would hide a refusal.
        "cache": lambda: cache.stores._redis.get("probe"),
        "layer": lambda: async_to_sync(get_channel_layer().group_send)("probe", {"type": "probe"}),
    }
    connected = []
    for name, reach in clients.items():
        with suppress(redis.ConnectionError, kombu.exceptions.OperationalError):
            reach()
            connected.append(name)
    return connected


@pytest.mark.long
def test_every_client_verifies_the_certificate_of_redis(cluster, tmp_path):
    request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=club"
    succeed(
        [program("openssl"), *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"],
        os.environ,
        cwd=tmp_path,
    )
    port, trusted = free_port(), str(tmp_path / "cert.pem")
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-cert-file cert.pem --tls-key-file key.pem"
    command = [program("redis-server"), *options.split(), "--tls-auth-clients", "no", "--save", ""]

    def connecting(host, query=""):
        variables = {**cluster.environment, "REDIS_URL": f"rediss://{host}:{port}/0{query}"}
        return inside(SimpleNamespace(environment=variables), clients_that_connect)

    with Service(tmp_path / "redis.log", command, "Ready to accept connections", cwd=tmp_path):
        assert connecting("127.0.0.1") == []
        assert connecting("localhost", f"?ssl_ca_certs={trusted}") == []
        assert connecting("127.0.0.1", f"?ssl_ca_certs={trusted}") == ["celery", "cache", "layer"]
