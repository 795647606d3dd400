import pytest
from django.test import Client
from django.utils import translation
from django.views.defaults import server_error

pytestmark = pytest.mark.django_db

POLICY = (
    "default-src 'self'; connect-src 'self' ws://{host} wss://{host}; "
    "frame-ancestors 'none'; form-action 'self'; base-uri 'none'"
)


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/", "/no-such-page/"])
def test_every_page_allows_only_its_own_host(client, path):
    response = client.get(path, HTTP_HOST="localhost:8000")
    assert response["Content-Security-Policy"] == POLICY.format(host="localhost:8000")


@pytest.mark.django_db(transaction=True)
async def test_the_policy_is_the_same_under_asgi(async_client):
    response = await async_client.get("/accounts/login/")
    assert response["Content-Security-Policy"] == POLICY.format(host="testserver")


def test_a_foreign_host_gets_the_400_page_and_stays_out_of_the_policy(client):
    response = client.get("/accounts/login/", HTTP_HOST="example.com; script-src *")
    assert response.status_code == 400
    assert "THOUSAND_HOSTS" in response.text
    assert "connect-src 'self';" in response["Content-Security-Policy"]


def test_a_post_without_its_token_gets_an_explanation():
    response = Client(enforce_csrf_checks=True).post("/accounts/login/", headers={"accept-language": "ru"})
    assert response.status_code == 403
    assert "Форма устарела" in response.text


def test_the_500_page_needs_no_database(rf, django_assert_num_queries):
    with django_assert_num_queries(0), translation.override("ru"):
        assert "Что-то пошло не так" in server_error(rf.get("/")).text
