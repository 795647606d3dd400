"""The procedure in docs/operation.md that moves a club from SQLite to PostgreSQL."""

import subprocess
from types import SimpleNamespace

import psycopg
import pytest

from tests.clients import Page, modest_move
from tests.cluster import Web, inside, succeed
from tests.scaled import staging
from tests.server import THOUSAND, Portal
from tests.staging import digests


@pytest.mark.long
def test_a_club_moves_with_every_row_and_plays_on(cluster, tmp_path):
    old = Portal(tmp_path)
    old.manage("migrate")
    people, table_id, staked_id = inside(old, staging.old_club)
    cluster.postgres.query("CREATE DATABASE moved")
    new = SimpleNamespace(
        environment={
            **cluster.environment,
            "DATABASE_URL": cluster.postgres.url.removesuffix("postgres") + "moved",
            "REDIS_URL": cluster.redis.url.removesuffix("0") + "1",
        }
    )

    succeed([THOUSAND, "backup", tmp_path / "club.zip"], old.environment)
    succeed(restore := [THOUSAND, "restore", tmp_path / "club.zip"], new.environment)

    before, after = inside(old, digests), inside(new, digests)
    assert {model for model in before if before[model] != after[model]} == {"portal.SharedKey"}
    assert all(before[model][0] for model in ["tables.LogEntry", "accounts.Entry", "ratings.Result"])

    again = subprocess.run(restore, env=new.environment, capture_output=True, text=True)
    assert (again.returncode, "already has players" in again.stderr) == (1, True)

    # Вера is on turn, and is still logged in.
    with (
        Web(tmp_path / "web.log", new.environment) as web,
        Page(web.url, table_id, people[2]["cookie"]) as page,
    ):
        page.read_past(1)
        page.send(seq=2, move=modest_move(page.legal))
        page.read_past(2)
    with psycopg.connect(new.environment["DATABASE_URL"]) as moved:
        assert moved.execute("SELECT id FROM tables_table WHERE status = 'cancelled'").fetchall() == [
            (staked_id,)
        ]
    assert inside(new, staging.finish_and_grow, table_id=table_id) == [4, 8]
    succeed([THOUSAND, "manage", "check_books"], new.environment)
