import os
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.utils import timezone

from core.jobs.definitions import DEFINITIONS
from portal.backups import archives, daily, shelf
from portal.folder import DataFolder
from tests.clients import eventually
from tests.server import THOUSAND, Portal


@pytest.fixture
def folder(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    folder = DataFolder(tmp_path)
    folder.backups.mkdir()
    with closing(sqlite3.connect(folder.database)) as database:
        database.execute("CREATE TABLE django_migrations (app, name)")
    return folder


def shelve(folder, *, label="automatic", size=1, **age):
    path = folder.backups / f"{label}-{timezone.now() - timedelta(**age):{archives.STAMP}}.zip"
    path.write_bytes(bytes(size))
    return path


def on_shelf(folder):
    return [each.path for each in shelf.backups_in(folder)]


@pytest.mark.parametrize(("hours", "is_due"), [(None, True), (23, False), (25, True), (-100, True)])
def test_one_is_made_when_the_last_is_over_a_day_old(folder, hours, is_due):
    if hours:
        old = shelve(folder, hours=hours)
        os.utime(old, (0, (timezone.now() + timedelta(days=9)).timestamp()))
    before = set(on_shelf(folder))

    for _ in range(2):
        DEFINITIONS["portal.back_up"].run("")

    assert len(set(on_shelf(folder)) - before) == is_due


def test_they_can_be_switched_off(folder, settings):
    settings.MAKES_BACKUPS = False

    DEFINITIONS["portal.back_up"].run("")

    assert on_shelf(folder) == []


def test_a_year_of_them_thins_out_to_7_days_4_weeks_and_6_months():
    kept = []
    for day in range(365):
        kept.append(shelf.Backup(datetime(2030, 1, 1, tzinfo=UTC) + timedelta(days=day), day, 1, True))
        kept = sorted(set(kept) - set(shelf.spare(kept)))

    # The year ends on a Tuesday, so its last seven days hold the ends of two weeks and of one month.
    assert [f"{each.made_at:%m-%d}" for each in kept] == [
        *["07-31", "08-31", "09-30", "10-31", "11-30"],
        *["12-15", "12-22"],
        *[f"12-{day}" for day in range(25, 32)],
    ]


def test_thinning_spares_whatever_it_did_not_make(folder):
    automatic = [shelve(folder, days=days) for days in range(2, 400)]
    others = [shelve(folder, label=label, days=500) for label in ("thousand", "before-migration")]
    others.append(automatic[-1].with_name("automatic-keep.zip"))
    others[-1].touch()

    daily.back_up_if_due(folder)

    assert set(others) <= set(on_shelf(folder))
    assert 7 < len(on_shelf(folder)) - len(others) <= 17


@pytest.mark.parametrize(("lacking", "is_made"), [(1500, True), (2500, False)])
def test_the_oldest_give_way_only_if_that_makes_room(folder, monkeypatch, caplog, lacking, is_made):
    automatic = [shelve(folder, days=days, size=1000) for days in (2, 3, 4)]
    by_hand = shelve(folder, label="thousand", days=9, size=9000)
    free = daily.RESERVE_BYTES + 2 * folder.database.stat().st_size - lacking
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=free))

    daily.back_up_if_due(folder)

    if is_made:
        assert on_shelf(folder)[1:] == [automatic[0], by_hand]
    else:
        assert on_shelf(folder) == [*automatic, by_hand]
        assert "no room for a backup" in caplog.text


def test_one_that_does_not_open_is_not_kept_and_costs_no_older_one(folder, monkeypatch):
    older = [shelve(folder, days=days) for days in range(2, 30)]
    monkeypatch.setattr(archives, "copy_database", lambda source, target: target.write_text("ruined" * 200))

    daily.back_up_if_due(folder)

    assert on_shelf(folder) == older
    assert "damaged" in daily.last_failure(folder)

    monkeypatch.undo()
    daily.back_up_if_due(folder)
    assert on_shelf(folder) == older
    cache.delete(daily.RESTING)
    daily.back_up_if_due(folder)
    assert (on_shelf(folder)[0] in older, daily.last_failure(folder)) == (False, "")


def test_a_killed_backups_draft_is_removed_and_a_running_ones_is_not(folder):
    for name in ("killed", "running"):
        (folder.backups / f"{archives.SCRATCH}{name}").mkdir()
    os.utime(folder.backups / f"{archives.SCRATCH}killed", (0, 0))

    daily.back_up_if_due(folder)

    assert [each.name for each in folder.backups.glob(".*")] == [f"{archives.SCRATCH}running"]


@pytest.mark.long
def test_a_new_portal_backs_itself_up_within_a_minute_and_the_doctor_is_content(tmp_path):
    with Portal.ready_made(tmp_path, THOUSAND_BACKUPS="") as portal:
        eventually(lambda: list(tmp_path.glob("data/backups/automatic-*.zip")))
        done = subprocess.run([THOUSAND, "doctor"], env=portal.environment, capture_output=True, text=True)

    assert (done.returncode, "OK        Last backup" in done.stdout) == (0, True)
