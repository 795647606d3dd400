import pytest
from django.contrib.auth.models import Permission

from accounts import audit, ledger
from accounts.guests import create_guest
from accounts.models import Entry, Kind, User

ENTRIES = "/admin/accounts/entry/"


@pytest.fixture(autouse=True)
def judge(client, zhenya):
    judge = User.objects.create_superuser("Судья")
    client.force_login(judge)
    return judge


def adjust(client, **fields):
    return client.post(f"{ENTRIES}add/", {"player": "женя", "change": 50, "reason": "A hung table", **fields})


@pytest.mark.parametrize(("change", "balance"), [(50, 1050), (-1000, 0)])
def test_an_adjustment_records_its_reason_and_author(client, judge, zhenya, change, balance):
    assert adjust(client, change=change).status_code == 302
    entry = Entry.objects.get(kind=Kind.ADJUSTMENT)
    assert (entry.reason, entry.author) == ("A hung table", judge)
    assert (ledger.balance(zhenya), audit.faults()) == (balance, [])


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("player", "Никто", "No player has this name."),
        ("change", "0", "changes nothing"),
        ("change", "-1001", "has only 1000"),
        ("change", "1.5", "whole number"),
        ("change", "1000001", "less than or equal to 1000000"),
        ("reason", " ", "Give the reason"),
        ("reason", "x" * 201, "at most 200"),
    ],
)
def test_a_bad_adjustment_is_explained_and_kept(client, field, value, message):
    response = adjust(client, **{field: value})
    assert message in response.context["adminform"].form.errors[field][0]
    assert f'value="{value}"' in response.text
    assert not Entry.objects.filter(kind=Kind.ADJUSTMENT).exists()


def test_a_guest_cannot_be_given_points(client):
    assert "Guests have no play points." in adjust(client, player=create_guest().username).text


def test_points_spent_just_after_the_check_give_the_same_refusal(client, zhenya, monkeypatch):
    ledger.hold(user=zhenya, amount=600, pot="/tables/abc/")
    readings = iter([1000, 400])
    monkeypatch.setattr(ledger, "balance", lambda user: next(readings))
    assert "has only 400" in adjust(client, change=-500).text


def test_even_a_superuser_only_reads_entries_and_accounts(client, zhenya):
    account = ledger.account_of(zhenya)
    for model, pk in [("account", account.pk), ("entry", account.credits.get().pk)]:
        pages = f"/admin/accounts/{model}/"
        assert f"{pages}{pk}/change/" in client.get(pages, {"q": "женя"}).text
        assert "Женя" in client.get(f"{pages}{pk}/change/").text
        assert client.post(f"{pages}{pk}/change/", {"amount": 1, "balance": 1}).status_code == 403
        assert client.post(f"{pages}{pk}/delete/", {"post": "yes"}).status_code == 403


def test_staff_need_the_permission_to_adjust(client):
    clerk = User.objects.create_user("Писарь", is_staff=True)
    client.force_login(clerk)
    assert adjust(client).status_code == 403
    clerk.user_permissions.add(
        Permission.objects.get(codename="add_entry", content_type__app_label="accounts")
    )
    assert adjust(client).status_code == 302
