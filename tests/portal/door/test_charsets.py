from urllib.parse import urlencode

import pytest
from django.test import Client

from accounts.models import User

pytestmark = pytest.mark.django_db

TOKEN = "t" * 32
FIELDS = {"csrfmiddlewaretoken": TOKEN, "username": "Анна", "password1": "two marriages 180"}


def urlencoded(encoding):
    return "application/x-www-form-urlencoded", urlencode(FIELDS, encoding=encoding).encode()


def multipart(encoding):
    parts = [f'--B\r\nContent-Disposition: form-data; name="{k}"\r\n\r\n{v}\r\n' for k, v in FIELDS.items()]
    return "multipart/form-data; boundary=B", f"{''.join(parts)}--B--\r\n".encode(encoding)


def post(form, label, path="/accounts/signup/"):
    kind, body = form
    client = Client(enforce_csrf_checks=True, headers={"Cookie": f"csrftoken={TOKEN}"})
    return client.generic("POST", path, body, f"{kind}; charset={label}" if label else kind)


@pytest.mark.parametrize("form", [urlencoded, multipart])
@pytest.mark.parametrize("label", ["koi8-r", "", "utf-8", "utf-16", "hex", "unheard-of"])
def test_a_form_that_is_not_in_utf_8_is_refused_in_words(form, label):
    response = post(form("koi8-r"), label)

    assert (response.status_code, "Send the form in UTF-8." in response.text) == (400, True)
    assert not User.objects.exists()


@pytest.mark.parametrize("form", [urlencoded, multipart])
@pytest.mark.parametrize("label", ["", "UTF-8", "utf8"])
def test_utf_8_is_read_under_any_of_its_names(form, label):
    assert post(form("utf-8"), label).status_code == 302
    assert User.objects.get().username == "Анна"


@pytest.mark.parametrize(("path", "status"), [("/nowhere/", 400), ("/api/v1/tables", 401), ("/healthz", 405)])
def test_no_other_address_fails_on_such_a_form(path, status):
    assert post(urlencoded("koi8-r"), "koi8-r", path).status_code == status
