import pytest
from django.core.management import call_command

from accounts import audit
from games.tables.models import Status
from portal.backups import aftermath
from tests.games.tables.tables import fresh, table_of


def test_what_counts_is_called_off_once_after_a_restore(trio):
    tables = [table_of(trio, stake=100), table_of(trio, is_rated=True), table_of(trio)]
    call_command("mark_restored")

    aftermath.settle()
    later = table_of(trio, stake=100)
    aftermath.settle()

    assert [fresh(table).status == Status.PLAYING for table in [*tables, later]] == [False, False, True, True]
    assert list(audit.faults()) == []


def test_a_crash_leaves_the_work_to_the_next_start(trio, monkeypatch):
    table = table_of(trio, stake=100)
    aftermath.mark()
    with monkeypatch.context() as crashing, pytest.raises(ZeroDivisionError):  # noqa: PT012
        crashing.setattr(aftermath.services, "after_restore", lambda: 1 / 0)
        aftermath.settle()

    aftermath.settle()

    assert fresh(table).status == Status.CANCELLED
