"""A portal that 1.0.0's own code made on PostgreSQL, served by today's. It needs the repository's history."""

import json
import os
import sys
from types import SimpleNamespace

import pytest

from tests.cluster import CHECKOUT, Cluster, Service, Web, succeed
from tests.releases.test_upgrading import check_whole_and_play_on
from tests.server import THOUSAND

FIRST_RELEASE = "e6ba56e"
STAGE = "import json; from tests.releases.club import stage; print(json.dumps(stage()))"


@pytest.mark.long
def test_games_and_a_tournament_in_play_go_on_after_the_upgrade(tmp_path):
    succeed(["git", "clone", "--quiet", CHECKOUT, old := tmp_path / "old"], os.environ)
    succeed(["git", "checkout", "--quiet", FIRST_RELEASE], os.environ, cwd=old)

    with Cluster(tmp_path, webs=0, workers=(), beat=False) as cluster:
        environment, manage = cluster.environment, [sys.executable, "manage.py"]
        succeed([*manage, "migrate"], environment, cwd=old)
        staged = succeed([*manage, "shell", "-c", STAGE], environment | {"THOUSAND_PACE": "1"}, cwd=old)
        assert cluster.postgres.query("SELECT 1 FROM django_migrations WHERE app = 'core'") == []

        with (
            Web(tmp_path / "web.log", environment) as web,
            cluster.worker("default"),
            Service(tmp_path / "beat.log", [THOUSAND, "beat"], "is running", env=environment),
        ):
            portal = SimpleNamespace(url=web.url, environment=environment)
            check_whole_and_play_on(portal, "1.0.0", json.loads(staged.splitlines()[-1]), tmp_path)
