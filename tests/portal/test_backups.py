import errno
import resource
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing, contextmanager
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.core.management import CommandError

from portal.backups import archives, handover
from portal.backups import commands as backups
from portal.folder import DataFolder
from tests import staging
from tests.clients import Page, call, eventually, modest_move, play_on
from tests.cluster import inside, succeed
from tests.games.tables.tables import NAMES, person, table_of
from tests.server import THOUSAND, Portal


def thousand(portal, *arguments):
    return succeed([THOUSAND, *arguments], portal.environment)


def staked_game():
    return table_of([person(name) for name in NAMES[:3]], stake=100, is_rated=True).pk


def rows(database, query):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query).fetchall()


def status_of(table_id, data):
    return rows(data / archives.DATABASE, f"SELECT status FROM tables_table WHERE id = '{table_id}'")[0][0]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A backup, taken in the middle of a game, of a portal that has played on since."""
    folder = tmp_path_factory.mktemp("club")
    with Portal.ready_made(folder) as portal:
        [ann] = inside(portal, staging.people, names=["Ann"])
        terms = {"seats": ["me", "easy", "easy"], "conventions": {"deal_limit": 3}}
        table_id = call(portal.url, ann["token"], "/tables", terms).json["id"]
        view = play_on(portal.url, ann["token"], table_id, moves=5)
        staked = inside(portal, staked_game)
        thousand(portal, "backup", folder / "copy.zip")
        assert play_on(portal.url, ann["token"], table_id, moves=2)["seq"] > view["seq"]
        yield SimpleNamespace(
            portal=portal, file=folder / "copy.zip", ann=ann, table_id=table_id, view=view, staked=staked
        )


def test_a_game_resumes_from_the_copy_on_a_running_portal_that_had_another_key(club, tmp_path):
    other = Portal.ready_made(tmp_path)
    (tmp_path / "data" / "secret-key").unlink()
    with other:
        [bob] = inside(other, staging.people, names=["Bob"])

        assert "will restart" in thousand(other, "restore", club.file)

        assert call(other.url, club.ann["token"], f"/tables/{club.table_id}").json == club.view
        assert call(other.url, bob["token"], "/me").status == 401
        assert status_of(club.staked, tmp_path / "data") == "cancelled"
        # Her session is good only under the key in the backup.
        with Page(other.url, club.table_id, club.ann["cookie"]) as page:
            page.read_past(0)
            page.send(seq=page.seq, move=modest_move(page.legal))
            page.read_past(club.view["seq"])
        assert play_on(other.url, club.ann["token"], club.table_id)["status"] == "finished"

        [before] = (tmp_path / "data" / "backups").glob("before-restore-*.zip")
        with (
            archives.opened(before, scratch=tmp_path) as kept,
            closing(sqlite3.connect(kept.database)) as copy,
        ):
            assert copy.execute("SELECT username FROM accounts_user").fetchall() == [("Bob",)]


@pytest.mark.long
def test_a_backup_that_is_handed_to_a_starting_portal_is_not_passed_over(club, tmp_path):
    data = tmp_path / "data"

    def hand_over_while_it_migrates():
        eventually((data / archives.DATABASE).exists)
        shutil.copy(club.file, data / handover.PENDING)

    threading.Thread(target=hand_over_while_it_migrates).start()
    with Portal.quick(tmp_path) as portal:
        portal.wait_for("(?s)Restarting from a backup.*running at")

        assert call(portal.url, club.ann["token"], f"/tables/{club.table_id}").json == club.view


def test_a_damaged_database_is_set_aside_and_replaced(club, tmp_path):
    (tmp_path / "thousand.sqlite3").write_text("ruined" * 1000)

    thousand(club.portal, "restore", club.file, "--data", tmp_path)

    assert [file.read_text()[:6] for file in tmp_path.glob("backups/damaged-*.sqlite3")] == ["ruined"]
    assert (tmp_path / "secret-key").read_text() == (club.portal.folder / "data" / "secret-key").read_text()
    assert status_of(club.table_id, tmp_path) == "playing"
    assert rows(tmp_path / archives.DATABASE, "SELECT * FROM portal_restored") == []


@pytest.fixture
def folder(tmp_path, settings):
    """A stopped portal of 2 MB, which is more than the club's backup holds."""
    settings.DATA_DIR = tmp_path
    folder = DataFolder(tmp_path)
    folder.key.write_text("the old key")
    with closing(sqlite3.connect(folder.database)) as database:
        database.execute("PRAGMA journal_mode=WAL")
        database.execute("CREATE TABLE django_migrations AS SELECT randomblob(2000000) AS filling")
    return folder


def contents(folder):
    files = [file for file in folder.path.rglob("*") if file.is_file() and file.suffix != ".lock"]
    return {file.name: file.read_bytes() for file in files}


@contextmanager
def files_of_at_most(size, process=0):
    """A full disk, as far as one can be had without being root."""
    usual = resource.prlimit(process, resource.RLIMIT_FSIZE)
    resource.prlimit(process, resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(process, resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("size", [100_000, 1_500_000], ids=["unpacking", "saving what is there"])
def test_a_restore_that_finds_no_room_changes_nothing(club, folder, size):
    before = contents(folder)

    with pytest.raises(CommandError, match=r"nothing has changed\. The disk is full"), files_of_at_most(size):
        backups.restore(club.file)

    assert contents(folder) == before


def test_a_restore_that_runs_out_of_room_in_the_database_itself_changes_nothing(club, folder, monkeypatch):
    before, copy = contents(folder), archives.copy_database

    def copy_with_little_room(source, target):
        with files_of_at_most(100_000 if target == folder.database else 10**9):
            copy(source, target)

    monkeypatch.setattr(archives, "copy_database", copy_with_little_room)
    with pytest.raises(CommandError, match=r"nothing has changed\. The disk is full"):
        backups.restore(club.file)

    assert contents(folder) == before


def test_a_restore_that_cannot_write_the_key_changes_nothing(club, folder, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = contents(folder)
    monkeypatch.setattr("portal.files.write_private", refuse)

    with pytest.raises(CommandError, match=r"nothing has changed\. The disk is full"):
        backups.restore(club.file)

    assert contents(folder) == before


@pytest.mark.long
def test_a_running_portal_that_has_no_room_to_restore_says_so_and_serves_what_it_had(club):
    portal = club.portal
    seq = call(portal.url, club.ann["token"], f"/tables/{club.table_id}").json["seq"]
    rows(portal.folder / "data" / archives.DATABASE, "PRAGMA wal_checkpoint(TRUNCATE)")

    with files_of_at_most(500_000, portal.process.pid):
        done = subprocess.run(
            [THOUSAND, "restore", club.file], env=portal.environment, capture_output=True, text=True
        )

    assert (done.returncode, "nothing has changed. The disk is full" in done.stderr) == (1, True)
    assert call(portal.url, club.ann["token"], f"/tables/{club.table_id}").json["seq"] == seq
    assert status_of(club.staked, portal.folder / "data") == "playing"
    assert list(portal.folder.glob("data/restore.*")) == []


def test_a_backup_is_private_and_never_overwritten(club):
    before = club.file.read_bytes()

    done = subprocess.run(
        [THOUSAND, "backup", club.file], env=club.portal.environment, capture_output=True, text=True
    )

    assert (done.returncode, done.stderr) == (
        1,
        f"thousand: {club.file} exists already. Choose another name.\n",
    )
    assert club.file.read_bytes() == before
    assert club.file.stat().st_mode & 0o077 == 0


def test_there_is_no_backup_of_an_empty_folder():
    with pytest.raises(CommandError, match="There is no portal in"):
        backups.back_up(None)


def test_a_file_that_is_not_a_whole_backup_is_refused(club, tmp_path, settings):
    (tmp_path / "cut.zip").write_bytes(club.file.read_bytes()[:-100])
    with ZipFile(tmp_path / "other.zip", "w") as archive:
        archive.writestr(archives.DATABASE, "not a database" * 100)
        archive.writestr(archives.KEY, "key")

    for name, complaint in [("cut", "is damaged"), ("other", "is damaged"), ("missing", "No such file")]:
        with pytest.raises(CommandError, match=complaint):
            backups.restore(tmp_path / f"{name}.zip")

    assert not DataFolder(settings.DATA_DIR).database.exists()


def test_a_backup_from_a_newer_version_is_refused(club, tmp_path):
    with archives.opened(club.file, scratch=tmp_path) as backup:
        with closing(sqlite3.connect(backup.database)) as copy, copy:
            copy.execute(
                "INSERT INTO django_migrations (app, name, applied) VALUES ('tables', '9999_next', 0)"
            )
        archives.write(tmp_path / "newer.zip", database=backup.database, key=backup.key)

    with pytest.raises(CommandError, match="from a newer version"):
        backups.restore(tmp_path / "newer.zip")
