import pytest
from django.test import Client
from django.utils import translation
from django.views.defaults import server_error

pytestmark = pytest.mark.django_db


def policy_of(response):
    return set(response["Content-Security-Policy"].split("; "))


def policy_for(*hosts):
    sockets = "".join(f" ws://{host} wss://{host}" for host in hosts)
    fixed = {"default-src 'self'", "frame-ancestors 'none'", "form-action 'self'", "base-uri 'none'"}
    return {*fixed, f"connect-src 'self'{sockets}"}


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/", "/no-such-page/"])
def test_every_page_allows_only_its_own_host(client, path):
    response = client.get(path, HTTP_HOST="localhost:8000")
    assert policy_of(response) == policy_for("localhost:8000")


@pytest.mark.django_db(transaction=True)
async def test_the_policy_is_the_same_under_asgi(async_client):
    response = await async_client.get("/accounts/login/")
    assert policy_of(response) == policy_for("testserver")


def test_a_foreign_host_gets_the_400_page_and_stays_out_of_the_policy(client):
    response = client.get("/accounts/login/", HTTP_HOST="example.com; script-src *")
    assert response.status_code == 400
    assert "THOUSAND_HOSTS" in response.text
    assert policy_of(response) == policy_for()


def test_an_ipv6_host_stays_out_of_the_policy(client):
    assert policy_of(client.get("/accounts/login/", HTTP_HOST="[::1]:8000")) == policy_for()


def test_a_post_without_its_token_gets_an_explanation():
    response = Client(enforce_csrf_checks=True).post("/accounts/login/", headers={"accept-language": "ru"})
    assert response.status_code == 403
    assert "Форма устарела" in response.text


def test_the_500_page_needs_no_database(rf, django_assert_num_queries):
    with django_assert_num_queries(0), translation.override("ru"):
        assert "Что-то пошло не так" in server_error(rf.get("/")).text
