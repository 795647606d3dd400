"""The admin's long lists."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from accounts import ledger
from accounts.admin.points import EntryAdmin
from accounts.models import Entry, User
from games.tables.models import Table
from tests.games.tables.tables import client_of, table_of

pytestmark = pytest.mark.postgres


@pytest.fixture
def admin(db):
    return client_of(User.objects.create_superuser("Судья"))


def found(admin, model, **query):
    return list(admin.get(f"/admin/{model}/", query).context["cl"].result_list)


def test_the_ledger_is_searched_by_a_name_a_part_of_one_or_a_tables_link(admin, people, vera):
    table = table_of(people[:3], stake=100)
    hers = list(Entry.objects.of(ledger.account_of(vera)).order_by("-pk"))
    stakes = list(Entry.objects.filter(kind="stake").order_by("-pk"))

    assert (len(hers), len(stakes)) == (2, 3)
    assert found(admin, "accounts/entry", q=" ВЕРА ") == found(admin, "accounts/entry", q="вер") == hers
    for typed in (table.pk.upper(), f"https://cards.example.org/tables/{table.pk}/replay/"):
        assert found(admin, "accounts/entry", q=typed) == stakes
        assert found(admin, "tables/table", q=typed) == [table]
    assert found(admin, "accounts/entry", q="nobody") == found(admin, "tables/table", q="nothing") == []


def test_a_list_is_counted_ten_pages_ahead_and_can_be_read_to_its_end(admin, anna, monkeypatch):
    monkeypatch.setattr(EntryAdmin, "list_per_page", 1)
    for _ in range(12):
        ledger.adjust(user=anna, change=1, reason="For luck", author=anna)
    total = Entry.objects.count()

    first, last = (admin.get("/admin/accounts/entry/", {"p": page}) for page in (1, total))

    assert (first.context["cl"].result_count, "The count stops here" in first.text) == (11, True)
    assert (last.context["cl"].result_count, "The count stops here" in last.text) == (total, False)
    assert list(last.context["cl"].result_list) == [Entry.objects.earliest("pk")]


def test_times_are_in_the_readers_zone(admin, table):
    Table.objects.update(created_at=datetime(2030, 1, 1, 22, 15, tzinfo=UTC))
    admin.cookies["time_zone"] = "Asia%2FTokyo"

    page = admin.get("/admin/tables/table/").text

    assert "Jan. 2, 2030, 7:15 a.m." in page
    assert "Your time zone is Asia/Tokyo." in page
    assert timezone.get_current_timezone_name() == "UTC"
