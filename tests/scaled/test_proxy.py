"""deploy/nginx.conf, in a real nginx with a certificate of its own."""

import os
import re
import ssl
from types import SimpleNamespace

import pytest

from games.api.limits import FAILED_LOGINS
from tests.clients import Page, call, eventually, fetch, modest_move
from tests.cluster import CHECKOUT, Service, Web, free_port, program, succeed
from tests.scaled.conftest import METRICS_TOKEN

AROUND = """
daemon off; master_process off; pid nginx.pid; error_log stderr notice;
events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    %s
}
"""


@pytest.fixture(scope="module")
def proxy(cluster, tmp_path_factory):
    """Of its two web processes, one is dead, and the other has a data folder of its own."""
    folder = tmp_path_factory.mktemp("proxy")
    request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=127.0.0.1"
    succeed(
        [program("openssl"), *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"],
        os.environ,
        cwd=folder,
    )
    variables = {**cluster.environment, "THOUSAND_PROXY": "1", "THOUSAND_DATA": str(folder / "data")}
    with Web(folder / "web.log", variables) as web:
        plain, secure = f"127.0.0.1:{free_port()}", f"127.0.0.1:{free_port()}"
        example = (CHECKOUT / "deploy" / "nginx.conf").read_text()
        for theirs, ours in {
            "web1:8000": f"127.0.0.1:{free_port()}",
            "web2:8000": f"127.0.0.1:{web.port}",
            "listen 80": f"listen {plain}",
            "listen 443": f"listen {secure}",
            "/etc/nginx/tls": str(folder),
        }.items():
            assert theirs in example
            example = example.replace(theirs, ours)
        (folder / "nginx.conf").write_text(AROUND % example)
        command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        with Service(folder / "nginx.log", command, "event method"):
            tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
            yield SimpleNamespace(url=f"https://{secure}", plain=f"http://{plain}", web=web, tls=tls)


def test_pages_come_with_hsts_and_secure_cookies_and_take_a_form(proxy):
    home = fetch(f"{proxy.url}/", tls=proxy.tls)
    assert home.headers["Strict-Transport-Security"] == "max-age=31536000"

    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', home.text)[1]
    form = f"csrfmiddlewaretoken={token}&username=Secure&password1=seven-of-marriages"
    headers = {
        "Cookie": home.headers["Set-Cookie"].split(";")[0],
        "Origin": proxy.url,
        "Content-Type": "application/x-www-form-urlencoded",
    }
    reply = fetch(f"{proxy.url}/accounts/signup/", form, headers=headers, tls=proxy.tls)

    cookies = {line.split("=")[0]: "Secure" in line for line in reply.headers.get_all("Set-Cookie")}
    assert (reply.status, cookies["sessionid"], all(cookies.values())) == (302, True, True)


def test_a_socket_carries_a_move_under_a_session_from_another_process(proxy, cluster, newcomers):
    person = next(newcomers)
    table_id = call(cluster.webs[0].url, person["token"], "/tables", {"seats": ["me", "easy", "easy"]}).json[
        "id"
    ]

    with Page(proxy.url, table_id, person["cookie"], ssl=proxy.tls) as page:
        eventually(lambda: page.read() or page.legal)
        seq, move = page.seq, modest_move(page.legal)
        page.send(seq=seq, move=move)
        page.read_past(seq)

    logged = "SELECT text FROM tables_logentry WHERE table_id = %s AND seq = %s"
    assert cluster.postgres.query(logged, table_id, seq + 1) == [(move,)]


def test_plain_http_serves_only_monitors(proxy):
    secret = {"Authorization": f"Bearer {METRICS_TOKEN}"}

    assert fetch(f"{proxy.plain}/rules/").headers["Location"] == "https://127.0.0.1/rules/"
    assert fetch(f"{proxy.web.url}/rules/").status == 301
    assert fetch(f"{proxy.web.url}/healthz").json["database"]
    assert fetch(f"{proxy.web.url}/metrics", headers=secret).status == 200
    assert fetch(f"{proxy.url}/metrics", headers=secret, tls=proxy.tls).status == 404


def test_limits_count_the_address_that_the_proxy_saw(proxy):
    def status(url, address, **options):
        headers = {"Authorization": "Bearer wrong", "X-Forwarded-For": address, "X-Forwarded-Proto": "https"}
        return fetch(f"{url}/api/v1/me", headers=headers, **options).status

    claimed = [f"192.0.2.{n}" for n in range(FAILED_LOGINS.count + 1)]

    assert 429 in {status(proxy.url, address, tls=proxy.tls) for address in claimed}
    assert {status(proxy.web.url, address) for address in claimed} == {401}
