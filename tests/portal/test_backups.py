import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.core.management import CommandError

from portal.backups import archives
from portal.backups import commands as backups
from tests import staging
from tests.clients import Page, call, eventually, modest_move, play_on
from tests.cluster import inside, succeed
from tests.server import THOUSAND, Portal


def thousand(portal, *arguments):
    return succeed([THOUSAND, *arguments], portal.environment)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A backup, taken in the middle of a game, of a portal that has played on since."""
    folder = tmp_path_factory.mktemp("club")
    with Portal.ready_made(folder) as portal:
        [ann] = inside(portal, staging.people, names=["Ann"])
        terms = {"seats": ["me", "easy", "easy"], "conventions": {"deal_limit": 3}}
        table_id = call(portal.url, ann["token"], "/tables", terms).json["id"]
        view = play_on(portal.url, ann["token"], table_id, moves=5)
        thousand(portal, "backup", folder / "copy.zip")
        assert play_on(portal.url, ann["token"], table_id, moves=2)["seq"] > view["seq"]
        yield SimpleNamespace(portal=portal, file=folder / "copy.zip", ann=ann, table_id=table_id, view=view)


def test_a_game_resumes_from_the_copy_on_a_running_portal_that_had_another_key(club, tmp_path):
    with Portal(tmp_path) as other:
        [bob] = inside(other, staging.people, names=["Bob"])

        assert "will restart" in thousand(other, "restore", club.file)

        assert call(other.url, club.ann["token"], f"/tables/{club.table_id}").json == club.view
        assert call(other.url, bob["token"], "/me").status == 401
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


def test_a_backup_that_is_handed_to_a_starting_portal_is_not_passed_over(club, tmp_path):
    data = tmp_path / "data"

    def hand_over_while_it_migrates():
        eventually((data / backups.DATABASE.name).exists)
        shutil.copy(club.file, data / backups.PENDING.name)

    threading.Thread(target=hand_over_while_it_migrates).start()
    with Portal(tmp_path) as portal:
        portal.wait_for("(?s)Restarting from a backup.*running at")

        assert call(portal.url, club.ann["token"], f"/tables/{club.table_id}").json == club.view


def test_a_damaged_database_is_set_aside_and_replaced(club, tmp_path):
    (tmp_path / "thousand.sqlite3").write_text("ruined" * 1000)

    thousand(club.portal, "restore", club.file, "--data", tmp_path)

    assert [file.read_text()[:6] for file in tmp_path.glob("backups/damaged-*.sqlite3")] == ["ruined"]
    assert (tmp_path / "secret-key").read_text() == (club.portal.folder / "data" / "secret-key").read_text()
    with closing(sqlite3.connect(tmp_path / "thousand.sqlite3")) as restored:
        assert restored.execute("SELECT seq FROM tables_table").fetchall() == [(club.view["seq"],)]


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


def test_a_file_that_is_not_a_whole_backup_is_refused(club, tmp_path):
    (tmp_path / "cut.zip").write_bytes(club.file.read_bytes()[:-100])
    with ZipFile(tmp_path / "other.zip", "w") as archive:
        archive.writestr(archives.DATABASE, "not a database" * 100)
        archive.writestr(archives.KEY, "key")

    for name, complaint in [("cut", "is damaged"), ("other", "is damaged"), ("missing", "No such file")]:
        with pytest.raises(CommandError, match=complaint):
            backups.restore(tmp_path / f"{name}.zip")

    assert not backups.DATABASE.exists()


def test_a_backup_from_a_newer_version_is_refused(club, tmp_path):
    with archives.opened(club.file, scratch=tmp_path) as backup:
        with closing(sqlite3.connect(backup.database)) as copy, copy:
            copy.execute(
                "INSERT INTO django_migrations (app, name, applied) VALUES ('tables', '9999_next', 0)"
            )
        archives.write(tmp_path / "newer.zip", database=backup.database, key=backup.key)

    with pytest.raises(CommandError, match="from a newer version"):
        backups.restore(tmp_path / "newer.zip")
