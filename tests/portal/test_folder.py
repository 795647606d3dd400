import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError

from portal.cli import main
from portal.folder import DataFolder, InUse


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "secret-key").write_text("made by any command")
    return DataFolder(tmp_path)


def run(file, statement):
    with closing(sqlite3.connect(file)) as database:
        database.execute(statement)


LOSSES = {
    "missing": lambda file: None,
    "zero-length": lambda file: file.touch(),
    "without tables": lambda file: run(file, "PRAGMA journal_mode=WAL"),
}


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("trace", ["serving.lock", "static/.collected", "backups/damaged-1.sqlite3"])
def test_a_folder_that_1_0_used_is_refused_without_its_database(folder, loss, trace):
    LOSSES[loss](folder.database)
    folder.check()
    (folder.path / trace).parent.mkdir(exist_ok=True)
    (folder.path / trace).touch()
    before = sorted(folder.path.iterdir())

    with pytest.raises(
        CommandError, match=r"(?s)has held a portal.*thousand restore FILE.*begin a new portal"
    ):
        folder.check()

    assert sorted(folder.path.iterdir()) == before


@pytest.mark.parametrize("command", ["migrate", "createsuperuser", "create_token", "shell", "check_books"])
def test_no_command_makes_a_database_in_the_place_of_a_lost_one(folder, monkeypatch, command):
    monkeypatch.setenv("THOUSAND_DATA", str(folder.path))
    run(folder.database, "CREATE TABLE django_migrations (name)")
    folder.note_use()
    folder.database.unlink()

    with pytest.raises(SystemExit, match="has held a portal"):
        main(["manage", command])

    assert not folder.database.exists()


def test_a_damaged_database_is_named_with_a_backup_to_go_on_from(folder):
    folder.database.write_text("ruined" * 1000)
    folder.backups.mkdir()
    (folder.backups / "friday.zip").touch()

    with pytest.raises(CommandError, match=r"(?s)is damaged.*thousand restore \S+friday.zip"):
        folder.check()


def test_a_running_portal_of_1_0_is_noticed(folder):
    with closing(sqlite3.connect(folder.path / "serving.lock")) as old_portal:
        old_portal.execute("BEGIN EXCLUSIVE")
        with pytest.raises(InUse), folder.held(patience=0):
            pass

    with folder.held(patience=0), pytest.raises(InUse), folder.held(patience=0):
        pass
