import re

import pytest
from django.test import Client

pytestmark = pytest.mark.django_db

PUBLIC, INNER = "cards.example", "127.0.0.1:8000"
HTTPS = {"Origin": f"https://{PUBLIC}"}


@pytest.fixture(autouse=True)
def known_host(settings):
    settings.ALLOWED_HOSTS = ["127.0.0.1", PUBLIC]


@pytest.fixture
def behind_proxy(settings):
    settings.BEHIND_PROXY = settings.SECURE_SSL_REDIRECT = True
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")


def named(text):
    return sorted(set(re.findall(r"THOUSAND_(\w+)", text)))


@pytest.mark.parametrize(
    ("method", "headers", "status", "names"),
    [
        ("GET", {"Host": "other.example"}, 400, ["HOSTS"]),
        ("GET", {"Host": "other.example", "X-Forwarded-Proto": "https"}, 400, ["HOSTS", "PROXY"]),
        ("POST", {"Host": PUBLIC, **HTTPS}, 403, ["PROXY"]),
        ("POST", {"Host": INNER, **HTTPS}, 403, ["HOSTS", "PROXY"]),
        (
            "POST",
            {"Host": PUBLIC, "Origin": f"http://{PUBLIC}:81", "Sec-Fetch-Site": "same-origin"},
            403,
            ["HOSTS"],
        ),
        ("GET", {"Host": INNER, "X-Forwarded-Host": PUBLIC}, 400, ["HOSTS"]),
        ("POST", {"Host": INNER, "Origin": "https://other.example", "Sec-Fetch-Site": "cross-site"}, 403, []),
        ("POST", {"Host": PUBLIC, "Origin": "https://other.example"}, 403, []),
        ("GET", {"Host": PUBLIC, "X-Forwarded-Host": f"{PUBLIC}:80"}, 200, []),
    ],
)
def test_the_page_and_the_log_name_the_settings_to_change(caplog, method, headers, status, names):
    response = Client(enforce_csrf_checks=True).generic(method, "/accounts/login/", headers=headers)

    assert (response.status_code, named(response.text), named(caplog.text)) == (status, names, names)
    assert "ALLOWED_HOSTS" not in caplog.text


def test_the_page_is_in_the_readers_language_and_the_log_is_not(client, caplog):
    response = client.get("/", headers={"Host": "other.example", "Accept-Language": "ru"})

    assert "Портал не настроен для этого адреса" in response.text
    assert "add this address’s name to THOUSAND_HOSTS" in caplog.text


def test_the_api_names_the_setting_in_its_own_shape(client):
    assert named(client.get("/api/v1/me", headers={"Host": "other.example"}).json()["message"]) == ["HOSTS"]


@pytest.mark.usefixtures("behind_proxy")
def test_a_proxy_that_does_not_say_https_gets_a_page_and_no_redirect(client, caplog):
    response = client.get("/", headers={"Host": PUBLIC, "X-Forwarded-For": "192.0.2.1"})

    assert (response.status_code, named(response.text), named(caplog.text)) == (400, ["PROXY"], ["PROXY"])


@pytest.mark.usefixtures("behind_proxy")
@pytest.mark.parametrize("headers", [{}, {"X-Forwarded-Proto": "http"}])
def test_a_redirect_to_https_that_comes_back_is_not_repeated(client, headers):
    first, second = (client.get("/", headers={"Host": PUBLIC, **headers}) for _ in range(2))

    assert (first.status_code, first["Location"]) == (301, f"https://{PUBLIC}/")
    assert (second.status_code, named(second.text)) == (400, ["PROXY"])
    assert client.get("/", headers={"Host": PUBLIC, "X-Forwarded-Proto": "https"}).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_a_socket_whose_host_was_rewritten_is_explained_in_the_log(connect, caplog):
    assert not connect("/ws/lobby/", host=INNER, origin=f"http://{PUBLIC}").is_open
    assert named(caplog.text) == ["HOSTS"]
