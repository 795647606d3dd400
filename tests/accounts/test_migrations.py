from importlib import import_module
from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import connection

from accounts.models import User

migration = import_module("accounts.migrations.0003_fill_search_keys_and_settle_emails")
editor = SimpleNamespace(connection=connection)

CONFIRMED = {"primary": True, "verified": True}


def addresses_of(user):
    return dict(user.emailaddress_set.values_list("email", "verified"))


def test_stored_names_get_their_search_keys(db):
    users = [User.objects.create_user(name) for name in ["Алёна", "Ştefan"]]
    User.objects.update(search_key="")
    migration.fill_search_keys(apps, editor)

    assert [User.objects.named(name).get() for name in ["АЛЕНА", "Ștefan"]] == users


@pytest.mark.parametrize(
    ("email", "before", "after"),
    [
        pytest.param("a@x.org", {"a@x.org": {"primary": True}}, {"a@x.org": False}, id="typed at sign-up"),
        pytest.param("", {"a@x.org": {}}, {"a@x.org": False}, id="added later"),
        pytest.param(
            "a@x.org",
            {"a@x.org": CONFIRMED, "b@x.org": {}},
            {"a@x.org": True, "b@x.org": False},
            id="changing",
        ),
        pytest.param("A@x.org", {}, {"a@x.org": True}, id="createsuperuser"),
        pytest.param("b@x.org", {"a@x.org": CONFIRMED}, {"b@x.org": True}, id="changed by staff"),
        pytest.param("", {"a@x.org": CONFIRMED}, {}, id="removed by staff"),
        pytest.param("zhenya@example.com", {}, {"zhenya@example.com": False}, id="another account's"),
    ],
)
def test_stored_addresses_count_if_confirmed_or_set_by_staff(zhenya, email, before, after):
    user = User.objects.create_user("Вера", email)
    for address, state in before.items():
        EmailAddress.objects.create(user=user, email=address, **state)
    migration.settle_emails(apps, editor)

    assert addresses_of(user) == after
    assert User.objects.get(pk=user.pk).email == email.lower()


def test_an_address_that_staff_edited_on_its_own_page_stands(zhenya):
    zhenya.emailaddress_set.update(email="new@example.com")
    LogEntry.objects.log_actions(zhenya.pk, zhenya.emailaddress_set.all(), CHANGE)
    migration.settle_emails(apps, editor)

    assert addresses_of(zhenya) == {"new@example.com": True}
    assert User.objects.get().email == "new@example.com"
