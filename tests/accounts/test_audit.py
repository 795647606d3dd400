import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from accounts import audit, ledger
from accounts.models import Account

pytestmark = pytest.mark.postgres


@pytest.fixture(autouse=True)
def books(zhenya):
    ledger.hold(user=zhenya, amount=300, pot="/tables/abc/")


def test_sound_books_pass_and_the_command_says_what_it_checked(capsys):
    call_command("check_books")
    report = capsys.readouterr().out
    assert "Accounts: 3. Entries: 2." in report
    assert "The books balance." in report


def test_a_point_from_nowhere_fails_the_command_by_name(zhenya):
    Account.objects.filter(user=zhenya).update(balance=701)
    with pytest.raises(CommandError) as failure:
        call_command("check_books")
    assert failure.value.returncode == 1
    assert str(failure.value).splitlines()[1:] == [
        "Женя has a balance of 701, but its entries come to 700.",
        "The balances sum to 1, not to 0.",
    ]


def test_an_entry_removed_by_sql_is_missed_on_both_sides():
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM accounts_entry WHERE kind = 'stake'")
    assert audit.faults() == [
        "Женя has a balance of 700, but its entries come to 1000.",
        "/tables/abc/ has a balance of 300, but its entries come to 0.",
    ]


def test_a_debt_is_found_even_without_the_constraint(zhenya):
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA ignore_check_constraints = ON")
        else:
            connection.check_constraints()
            cursor.execute("ALTER TABLE accounts_account DROP CONSTRAINT only_the_house_owes")
        Account.objects.filter(user=zhenya).update(balance=-5)
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA ignore_check_constraints = OFF")
    assert "Женя is below zero, at -5." in audit.faults()
