import pytest
from django.test import Client

from accounts import first_admin
from accounts.models import AdminKey, User
from accounts.site import change_site
from portal.privacy.deletion import delete_account
from tests.accounts.visitors import PASSWORD, logged_in
from tests.games.tables.tables import race

pytestmark = pytest.mark.django_db


def claim(client, link, name="Хозяин", password=PASSWORD):
    return client.post(link, {"username": name, "password1": password})


def admins():
    return list(User.objects.filter(is_superuser=True, is_staff=True).values_list("username", flat=True))


def test_the_link_makes_one_admin_and_leads_to_the_settings(client):
    change_site(sign_up="closed")
    link = first_admin.link()
    assert (client.get(link).status_code, first_admin.link()) == (200, link)

    assert claim(client, link).url == "/hosting/settings/"

    assert client.get("/admin/").status_code == 200
    assert claim(Client(), link, "Другой").status_code == 403
    assert admins() == ["Хозяин"]


@pytest.mark.parametrize("query", ["", "?key=", "?key=wrong", "?key=%00ё"])
def test_no_other_key_opens_it(client, query):
    first_admin.link()

    assert claim(client, f"/accounts/first-admin/{query}").status_code == 403
    assert not User.objects.exists()


def test_a_weak_password_does_not_use_the_link_up(client):
    assert "too common" in claim(client, first_admin.link(), password="password").text
    assert (admins(), AdminKey.objects.count()) == ([], 1)


def test_a_guest_keeps_their_games(client, guest):
    claim(client, first_admin.link())

    assert (logged_in(client).pk, admins()) == (guest.pk, ["Хозяин"])


def test_a_host_who_has_signed_up_keeps_that_account(client, zhenya):
    client.force_login(zhenya)
    link = first_admin.link()
    assert "Your account Женя will manage" in client.get(link).text
    assert admins() == []

    client.post(link)

    assert admins() == ["Женя"]


@pytest.mark.parametrize("by_command", [False, True])
def test_an_old_link_does_not_come_back_when_the_last_admin_leaves(client, by_command):
    link = first_admin.link()
    User.objects.create_superuser("Хозяин") if by_command else claim(Client(), link)

    delete_account(user=User.objects.get())

    assert first_admin.link() != link
    assert client.get(link).status_code == 403


def test_of_two_who_come_at_once_one_is_the_admin(transactional_db):
    link = first_admin.link()

    race(lambda: claim(Client(), link, "Anna"), lambda: claim(Client(), link, "Boris"))

    assert len(admins()) == User.objects.count() == 1
