import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import make_password
from django.db import connection
from django.test import Client

from accounts.models import User
from tests.accounts.visitors import PASSWORD, log_in, logged_in, sign_up

pytestmark = pytest.mark.django_db


def test_signing_up_needs_no_email_and_logs_in(client):
    assert sign_up(client, "Вера").url == "/"
    assert logged_in(client).username == "Вера"
    assert client.get("/accounts/signup/").url == "/"


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"username": "ЖЕНЯ"}, "username", "taken"),
        ({"username": "Гость1"}, "username", "guest"),
        ({"username": "<b>"}, "username", "letters"),
        ({"email": "ZHENYA@example.com"}, "email", "Another account"),
        ({"email": "a" * 250 + "@example.com"}, "email", "254"),
        ({"password1": "password"}, "password1", "common"),
        ({"password1": "xy" * 65}, "password1", "128"),
    ],
)
def test_a_refused_sign_up_names_the_cause_and_keeps_what_was_typed(client, zhenya, fields, field, cause):
    response = sign_up(client, "Вера", **fields)
    assert cause in response.context["form"].errors[field][0]
    assert f'aria-describedby="id_{field}_helptext id_{field}_error"' in response.text
    assert f'id="id_{field}_error"' in response.text
    assert f'value="{fields.get("password1", PASSWORD)}"' in response.text
    assert User.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_of_two_racing_sign_ups_one_gets_a_form_error(monkeypatch):
    both_validated = threading.Barrier(2, timeout=30)

    def hash_together(password):
        both_validated.wait()
        return make_password(password)

    def race(name):
        try:
            return sign_up(Client(), name)
        finally:
            connection.close()

    monkeypatch.setattr("accounts.services.make_password", hash_together)
    with ThreadPoolExecutor(2) as pool:
        loser, winner = sorted(pool.map(race, ["Вера", "вера"]), key=lambda response: response.status_code)
    assert (loser.status_code, winner.status_code) == (200, 302)
    assert "This name is taken" in loser.text
    assert User.objects.count() == 1


@pytest.mark.parametrize("login", ["Женя", "жЕНЯ", " женя ", "Zhenya@Example.com"])
def test_logging_in_by_name_or_email_in_any_case(client, zhenya, login):
    log_in(client, login)
    assert logged_in(client) == zhenya


def test_a_closed_account_cannot_log_in(client, zhenya):
    User.objects.update(is_active=False)
    assert "This account is closed" in log_in(client, "Женя", follow=True).text
    assert logged_in(client) is None


def test_ten_wrong_passwords_pause_an_account_however_it_is_named(client, zhenya):
    for port, login in enumerate(["Женя", "ЖЕНЯ", "женя", "zhenya@example.com", "жЕня"] * 2, start=8000):
        assert "Wrong" in log_in(client, login, "guess", HTTP_HOST=f"localhost:{port}").text
    assert "Too many wrong passwords" in log_in(client, "Женя").text
    assert logged_in(client) is None


@pytest.mark.long
def test_a_club_of_forty_signs_up_and_logs_in_from_one_address_with_typos():
    for number in range(40):
        assert sign_up(Client(), f"Игрок{number}", password1="short").status_code == 200
        assert sign_up(Client(), f"Игрок{number}").status_code == 302
        assert "Wrong name" in log_in(Client(), f"Игрок{number}", "typo").text
        assert log_in(Client(), f"Игрок{number}").status_code == 302


def test_a_flood_of_sign_ups_is_told_to_wait(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "2/m/ip"}
    responses = [sign_up(client, "") for _ in range(3)]
    assert [response.status_code for response in responses] == [200, 200, 429]
    assert responses[-1]["Retry-After"] == "60"


def test_the_sixth_reset_in_an_hour_gets_the_429_page(client):
    responses = [client.post("/accounts/password/reset/", {"email": "a@example.com"}) for _ in range(6)]
    assert [response.status_code for response in responses] == [302] * 5 + [429]
    assert 3000 < int(responses[-1]["Retry-After"]) <= 3600
    assert "Too many attempts" in responses[-1].text


def test_changing_the_password_needs_the_old_one(client, zhenya):
    client.force_login(zhenya)
    new = {"password1": "barrel at 880", "password2": "barrel at 880"}
    assert "not your current" in client.post("/accounts/password/change/", {"oldpassword": "x", **new}).text
    assert client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new}).url == "/accounts/"
    assert logged_in(client).check_password("barrel at 880")


def test_logging_out_takes_a_post(client, zhenya):
    client.force_login(zhenya)
    assert "Log out?" in client.get("/accounts/logout/").text
    assert logged_in(client) == zhenya
    client.post("/accounts/logout/")
    assert logged_in(client) is None
