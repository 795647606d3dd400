import pytest
from django.core.exceptions import ValidationError

from accounts.guests import NEW_GUESTS, create_guest, ensure_player
from accounts.models import User
from accounts.services import register
from core.limits import LimitExceeded
from tests.accounts.visitors import PASSWORD, log_in, logged_in, sign_up, visit


def test_a_visitor_becomes_one_guest_for_a_year(db):
    request = visit()
    guest = ensure_player(request)
    assert guest.is_guest
    assert not guest.has_usable_password()
    assert request.session.get_expiry_age() == 365 * 24 * 3600
    assert ensure_player(request) == guest == User.objects.get()


def test_a_taken_number_gives_way_to_a_longer_one(db, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda bound: 0)
    assert [create_guest().username for _ in range(2)] == ["guest-1000", "guest-10000"]


def test_new_guests_are_limited_for_each_address(db):
    for _ in range(NEW_GUESTS.count):
        ensure_player(visit("192.0.2.1"))
    with pytest.raises(LimitExceeded):
        ensure_player(visit("192.0.2.1"))
    assert ensure_player(visit("192.0.2.2")).is_guest


def test_signing_up_upgrades_the_same_row_and_renews_the_session(client, guest):
    old_session = client.session.session_key
    assert "stay yours" in client.get("/accounts/signup/").text
    assert sign_up(client, "Вера", next="/rules/").url == "/rules/"
    user = User.objects.get()
    assert (user.pk, user.username, user.is_guest) == (guest.pk, "Вера", False)
    assert logged_in(client) == user
    assert client.session.session_key != old_session


def test_a_guest_is_upgraded_only_once(guest):
    register(name="Вера", email="", password=PASSWORD, guest=guest)
    with pytest.raises(ValidationError, match="another tab"):
        register(name="Надя", email="", password=PASSWORD, guest=guest)
    assert User.objects.get().username == "Вера"


def test_a_guest_can_log_in_to_an_account(client, guest, zhenya):
    log_in(client, "Женя")
    assert logged_in(client) == zhenya


@pytest.mark.parametrize(
    "page", ["", "email/", "password/change/", "password/set/", "reauthenticate/", "logout/"]
)
def test_account_pages_send_a_guest_to_sign_up(client, guest, page):
    assert client.post(f"/accounts/{page}").url.startswith("/accounts/signup/")
    assert logged_in(client) == guest


def test_the_header_invites_a_guest_to_sign_up_and_come_back(client, guest):
    page = client.get("/accounts/login/?next=/rules/").text
    assert 'href="/accounts/signup/?next=/rules/"' in page
    assert "/accounts/logout/" not in page
