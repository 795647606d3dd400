"""`thousand backup` and `thousand restore` on PostgreSQL."""

import subprocess
from types import SimpleNamespace
from zipfile import ZipFile

import psycopg
import pytest
from django.conf import settings
from django.core.management import CommandError

from portal.backups import archives, daily, replacing, shelf
from portal.folder import DataFolder
from tests.cluster import inside, succeed
from tests.server import THOUSAND

KEY = "SELECT value FROM portal_sharedkey"


def daily_backup():
    daily.back_up_if_due(folder := DataFolder(settings.DATA_DIR))
    return daily.last_failure(folder), [str(each.path) for each in shelf.backups_in(folder)]


@pytest.fixture(scope="module")
def backup(cluster, newcomers):
    """Made while the portal runs."""
    person = next(newcomers)
    failure, [file] = inside(cluster, daily_backup)
    assert not failure
    return SimpleNamespace(file=file, name=person["name"])


@pytest.fixture
def other(cluster, backup, tmp_path):
    """A portal in another database, into which the backup can be restored."""
    cluster.postgres.query(f"CREATE DATABASE {tmp_path.name}")
    url = cluster.postgres.url.removesuffix("postgres") + tmp_path.name
    environment = {**cluster.environment, "DATABASE_URL": url, "THOUSAND_DATA": str(tmp_path)}

    def query(sql):
        with psycopg.connect(url, autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def restore():
        return subprocess.run(
            [THOUSAND, "restore", backup.file], env=environment, capture_output=True, text=True
        )

    return SimpleNamespace(url=url, query=query, restore=restore)


def test_an_empty_database_gets_the_players_the_key_and_the_mark_of_a_restore(cluster, backup, other):
    assert other.restore().stderr == ""

    assert (backup.name,) in other.query("SELECT username FROM accounts_user")
    assert other.query(KEY) == cluster.postgres.query(KEY)
    assert other.query("SELECT * FROM portal_restored") == []


@pytest.mark.long
def test_data_is_replaced_in_full_and_kept_but_not_under_a_running_portal(backup, other, tmp_path):
    other.restore()
    other.query("UPDATE accounts_user SET username = id; CREATE TABLE of_a_later_version (id integer)")
    with psycopg.connect(other.url):
        assert "Stop all the portal's processes" in other.restore().stderr

    assert other.restore().stderr == ""

    assert (backup.name,) in other.query("SELECT username FROM accounts_user")
    assert other.query("SELECT to_regclass('of_a_later_version')") == [(None,)]
    [before] = tmp_path.glob("backups/before-restore-*.zip")
    with archives.opened(before, scratch=tmp_path) as kept:
        assert ([(kept.key,)], kept.is_older) == (other.query(KEY), False)


@pytest.mark.long
def test_the_commands_work_beside_a_running_portal(cluster, tmp_path):
    succeed([THOUSAND, "backup", tmp_path / "by-hand.zip"], cluster.environment)

    with archives.opened(tmp_path / "by-hand.zip", scratch=tmp_path) as made:
        assert made.is_dump
    assert "on PostgreSQL" in succeed([THOUSAND, "doctor"], cluster.environment)


def test_a_dump_that_was_cut_short_is_refused(backup, tmp_path):
    with ZipFile(backup.file) as whole, ZipFile(tmp_path / "cut.zip", "w") as cut:
        cut.writestr(archives.DUMP, whole.read(archives.DUMP)[:-300])
        cut.writestr(archives.KEY, "key")

    with (
        pytest.raises(CommandError, match="is damaged"),
        archives.opened(tmp_path / "cut.zip", scratch=tmp_path),
    ):
        pass


def test_an_embedded_portal_says_where_a_dump_belongs(backup, tmp_path):
    with pytest.raises(CommandError, match="a backup of PostgreSQL"):
        replacing.replace(DataFolder(tmp_path), backup.file)
