"""Every release's data, opened by today's code."""

import json
import sqlite3
from contextlib import closing
from operator import attrgetter

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts import audit as books
from accounts.models import User
from games.commands.verify import verify
from games.engine import Record
from ratings.models import STATISTICS
from tests.chaos import audit
from tests.clients import call, eventually, fetch
from tests.cluster import inside
from tests.extent import extent
from tests.releases.keep import KEPT, database_of, migration_digests
from tests.releases.players import NAMES, PASSWORD, reckless_move, token_of
from tests.server import Portal

# It names modules that have moved since. The test of the schema holds it instead.
REPOINTED = {"games/tables/migrations/0001_initial.py"}

RELEASES = sorted(KEPT.iterdir())
every_release = pytest.mark.parametrize("release", RELEASES, ids=attrgetter("name"))


def read(release, name):
    return json.loads((release / f"{name}.json").read_text("utf-8"))


def like(old, new):
    """The new answer without the fields that were added since the old."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: like(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(like, old, new))
    return new


def without_deals(answer):
    """A profile now counts the deals of games in play too."""
    if isinstance(answer, dict):
        return {key: without_deals(value) for key, value in answer.items() if key not in STATISTICS}
    return answer


def stored_deals(name):
    return User.objects.named(name).get().careers.get(pool="full").deals


def faults():
    locked_out = [name for name in NAMES if not User.objects.named(name).get().check_password(PASSWORD)]
    return [*books.faults(), *audit.false_snapshots(), *audit.miscounted_ratings(), *locked_out]


def unpaid_pots():
    return list(audit.unbalanced_books())


def get(portal, path):
    return fetch(portal.url + path, headers={"Authorization": f"Bearer {token_of(NAMES[0])}"}).json


def move_where_awaited(portal):
    """Each person moves wherever it is their turn. False if it was nobody's."""
    turns = [
        (token, f"/tables/{table['id']}")
        for token in map(token_of, NAMES)
        for table in call(portal.url, token, "/tables").json["mine"]
        if table["your_turn"]
    ]
    for token, path in turns:
        view = call(portal.url, token, path).json
        move = {"seq": view["seq"], "move": reckless_move(view["legal"], view["seat"])}
        assert call(portal.url, token, f"{path}/moves", move).status == 200
    return bool(turns)


@every_release
def test_a_released_migration_is_never_edited(release):
    released = {path: digest for path, digest in read(release, "migrations").items() if path not in REPOINTED}

    assert released
    assert like(released, migration_digests()) == released, "Put the change in a new migration."


def schema_of(database):
    return sorted(database.execute("SELECT name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'"))


def migrate_to(nodes):
    MigrationExecutor(connection).migrate(list(map(tuple, nodes)))


@pytest.mark.long
@every_release
def test_a_releases_migrations_still_make_its_schema(release, tmp_path):
    portal = Portal(tmp_path)
    with closing(sqlite3.connect(":memory:")) as kept:
        kept.executescript((release / "database.sql").read_text("utf-8"))
        latest = kept.execute("SELECT app, max(name) FROM django_migrations GROUP BY app").fetchall()
        inside(portal, migrate_to, nodes=latest)

        with closing(sqlite3.connect(database_of(portal))) as made:
            assert schema_of(made) == schema_of(kept)


# The oldest has the furthest to go.
@pytest.mark.parametrize("release", extent(usual=RELEASES[:1], full=RELEASES), ids=attrgetter("name"))
def test_a_released_portal_is_upgraded_whole_and_plays_on(release, tmp_path):
    portal, answers = Portal(tmp_path), read(release, "answers")
    database_of(portal).parent.mkdir()
    with closing(sqlite3.connect(database_of(portal))) as database:
        database.executescript((release / "database.sql").read_text("utf-8"))

    with portal:
        check_whole_and_play_on(portal, release.name, answers, tmp_path)
    assert "Traceback" not in portal.output()


def check_whole_and_play_on(portal, version, answers, tmp_path):
    [table] = (path for path in answers if path.startswith("/api/v1/tables/"))
    [event] = (path for path in answers if path.startswith("/api/v1/tournaments/"))
    assert (answers[table]["status"], answers[event]["status"]) == ("playing", "playing")

    def is_over():
        return get(portal, event)["finished"] and get(portal, table)["places"]

    now = like(answers, {path: get(portal, path) for path in answers})
    if version == "1.0.0":
        statistics = answers["/api/v1/players/Boris"]["pools"]["full"]["statistics"]
        assert inside(portal, stored_deals, name="Boris") == statistics["deals"]
        now, answers = without_deals(now), without_deals(answers)
    assert now == answers
    assert inside(portal, faults) == []

    while not is_over():
        eventually(lambda: move_where_awaited(portal) or is_over())

    game, standings = get(portal, table), get(portal, event)["standings"]
    record = get(portal, f"/tables/{game['id']}/record.json")
    (tmp_path / "record.json").write_text(json.dumps(record))
    assert verify(str(tmp_path / "record.json")) == 0
    assert Record.from_dict(record).game.scores == tuple(game["scores"])
    assert not any(player["left"] for player in game["players"])
    assert sorted(line["prize"] for line in standings) == [0, 0, 0, 6, 9, 15]
    assert inside(portal, faults) == inside(portal, unpaid_pots) == []
