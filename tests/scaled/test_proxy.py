"""What `thousand install` writes, run for real: the unit's command behind Caddy, certified by ACME."""

import asyncio
import os
import re
import shlex
import socket
import ssl
import subprocess
from types import SimpleNamespace

import pytest
from websockets import State
from websockets.asyncio.client import connect

from games.api.limits import FAILED_LOGINS
from games.tables.models import Table
from portal import hosts
from portal.hosting.address import check_address
from portal.installing.checks import faults_of_files
from portal.installing.machine import Machine
from portal.installing.plan import Plan
from portal.serving.tuning import allow_many_sockets
from tests import staging
from tests.clients import PATIENCE, Page, fetch, modest_move
from tests.cluster import CHECKOUT, Service, free_port, inside, program, succeed
from tests.scaled import acme
from tests.scaled.conftest import METRICS_TOKEN
from tests.server import THOUSAND, Portal

DOMAIN = "cards.test"
FORM = {"Content-Type": "application/x-www-form-urlencoded"}

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def route():
    """Where this process finds the domain."""
    real, way = socket.getaddrinfo, SimpleNamespace(address="127.0.0.1")

    def look_up(host, *arguments, **options):
        return real(way.address if host == DOMAIN else host, *arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", look_up)
        yield way


@pytest.fixture(scope="module")
def server(tmp_path_factory, route):
    folder, port = tmp_path_factory.mktemp("server"), free_port()
    machine = Machine(folder / "root")
    with acme.authority(folder) as authority:
        machine.caddyfile.parent.mkdir(parents=True)
        # With a site that takes every name on the plain port, as Debian's own Caddyfile has.
        machine.caddyfile.write_text(f"{authority.options}\n:{authority.http} {{\n\trespond Welcome\n}}\n")
        succeed(
            [THOUSAND, "install", DOMAIN, "--port", str(port), "--root", machine.root, "--yes"], os.environ
        )
        with machine.settings.open("a") as settings:
            settings.write(f"THOUSAND_METRICS_TOKEN={METRICS_TOKEN}\n")
        unit = dict(re.findall(r"^(\w+)=(.*)", machine.unit.read_text(), re.MULTILINE))
        portal = Portal(folder)
        portal.environment |= dict(each.split("=") for each in shlex.split(unit["Environment"]))
        command = shlex.split(unit["ExecStart"])
        with (
            Service(folder / "portal.log", command, "Ctrl-C", env=portal.environment) as web,
            acme.caddy(folder, machine.caddyfile),
        ):
            yield SimpleNamespace(
                machine=machine,
                environment=portal.environment,
                web=web,
                url=f"https://{DOMAIN}:{authority.https}",
                plain=f"http://{DOMAIN}:{authority.http}",
                direct=f"http://127.0.0.1:{port}",
                root=authority.root(),
                tls=ssl.create_default_context(cafile=authority.root()),
            )


class Browser:
    def __init__(self, server):
        self.server, self.cookies, self.lines = server, {}, []

    @property
    def cookie(self):
        return "; ".join(map("=".join, self.cookies.items()))

    def visit(self, path, form=None):
        headers = {"Cookie": self.cookie, "Origin": self.server.url, **FORM}
        headers["X-CSRFToken"] = self.cookies.get("csrftoken", "")
        reply = fetch(self.server.url + path, form, headers=headers, tls=self.server.tls)
        self.lines += reply.headers.get_all("Set-Cookie", [])
        self.cookies = dict(line.partition(";")[0].split("=", 1) for line in self.lines)
        return reply


def test_the_host_becomes_the_admin_by_the_printed_link_and_plays_a_deal(server):
    browser, link = Browser(server), re.search(rf"https://{DOMAIN}(/\S+key=\w+)", server.web.output())[1]
    assert browser.visit(link).headers["Strict-Transport-Security"] == "max-age=31536000"
    browser.visit(link, "username=Host&password1=seven-of-marriages")
    assert browser.visit("/hosting/settings/").status == 200
    assert all("Secure" in line for line in browser.lines if "Max-Age=0" not in line)

    table_id = browser.visit("/tables/play-now/", "").headers["Location"].split("/")[2]
    moves = []
    with Page(server.url, table_id, browser.cookie, ssl=server.tls) as page:
        page.read_past(0)
        while not inside(server, scored_deals, table_id=table_id):
            if page.legal:
                moves.append(modest_move(page.legal))
                page.send(seq=page.seq, move=moves[-1])
            page.read_past(page.seq)

    assert any(move.startswith("play") for move in moves)


def scored_deals(table_id):
    return Table.objects.get(pk=table_id).scored_deals.count()


def test_systemd_accepts_the_unit_and_finds_it_well_confined(server):
    analyze = [program("systemd-analyze"), "--no-pager"]

    done = subprocess.run([*analyze, "verify", server.machine.unit], capture_output=True, text=True)

    assert (done.returncode, done.stdout + done.stderr) == (0, "")
    # Exposure is out of 100, and a service with no limits has 96.
    succeed([*analyze, "security", "--offline=true", "--threshold=20", server.machine.unit], os.environ)


def test_plain_http_leads_to_https_and_metrics_are_not_passed_on(server):
    secret = {"Authorization": f"Bearer {METRICS_TOKEN}"}

    assert fetch(f"{server.plain}/rules/").headers["Location"].startswith(f"https://{DOMAIN}")
    assert fetch(f"{server.direct}/metrics", headers=secret).status == 200
    assert fetch(f"{server.url}/metrics", headers=secret, tls=server.tls).status == 404


def test_limits_count_the_address_that_caddy_saw_by_ipv4_and_by_ipv6(server, route, monkeypatch):
    def status(url, claimed, **options):
        headers = {"Authorization": "Bearer wrong", "X-Forwarded-For": claimed, "X-Forwarded-Proto": "https"}
        return fetch(f"{url}/api/v1/me", headers=headers, **options).status

    monkeypatch.setattr(route, "address", "::1")
    claims = [f"192.0.2.{n}" for n in range(FAILED_LOGINS.count + 1)]

    assert [status(server.url, each, tls=server.tls) for each in claims][-2:] == [401, 429]
    assert status(server.direct, "::1") == 429
    monkeypatch.setattr(route, "address", "127.0.0.1")
    assert status(server.url, "::1", tls=server.tls) == 401


def test_the_status_tells_a_good_certificate_from_one_that_nobody_trusts(server, settings, monkeypatch):
    settings.BEHIND_PROXY, settings.HOSTS, settings.PUBLIC_ORIGIN = True, hosts.parse(DOMAIN), server.url
    assert check_address()[:2] == ("red", f"{server.url} has no valid certificate.")

    monkeypatch.setenv("SSL_CERT_FILE", str(server.root))
    assert check_address().light == "green"

    monkeypatch.setattr("portal.hosting.address.LEAST_LIFE_LEFT", 1)
    assert check_address().light == "red"


def test_a_domain_that_the_caddyfile_already_serves_is_refused(tmp_path):
    machine = Machine(tmp_path)
    machine.caddyfile.parent.mkdir(parents=True)
    machine.caddyfile.write_text(f"{DOMAIN} {{\n\trespond Mine\n}}\n")

    [fault] = faults_of_files(Plan(machine, DOMAIN, 8000))

    assert "ambiguous site definition" in fault


def test_the_containers_caddyfile_passes_over_a_web_process_that_is_down(server, tmp_path):
    (tmp_path / "site.caddy").symlink_to(CHECKOUT / "portal/installing/files/site.caddy")
    (tmp_path / "Caddyfile").write_text(theirs := (CHECKOUT / "deploy/Caddyfile").read_text())
    variables = {
        "DOMAIN": DOMAIN,
        "UPSTREAMS": f"127.0.0.1:{free_port()} {server.direct.removeprefix('http://')}",
    }
    assert acme.adapted(tmp_path / "Caddyfile", **variables)["admin"]["disabled"]

    with acme.authority(tmp_path) as authority:
        (tmp_path / "Caddyfile").write_text(theirs.replace("{\n\tadmin off\n}", authority.options))
        with acme.caddy(tmp_path, tmp_path / "Caddyfile", **variables):
            tls = ssl.create_default_context(cafile=authority.root())
            replies = [fetch(f"https://{DOMAIN}:{authority.https}/rules/", tls=tls) for _ in range(4)]

    assert {reply.status for reply in replies} == {200}


async def test_it_holds_the_sockets_of_400_tables(server):
    allow_many_sockets()
    people = inside(server, staging.people, names=[f"Crowd{n}" for n in range(24)])
    address = f"{server.url.replace('https', 'wss')}/ws/?person="
    options = {"origin": server.url, "ssl": server.tls, "proxy": None, "open_timeout": PATIENCE}

    sockets = []
    async with asyncio.timeout(2 * PATIENCE):
        for person in people:
            headers = {"Cookie": person["cookie"]}
            sockets += await asyncio.gather(
                *(connect(address, additional_headers=headers, **options) for _ in range(50))
            )
        await asyncio.gather(*[await each.ping() for each in sockets])

    assert [each.state for each in sockets] == [State.OPEN] * 1200
    await asyncio.gather(*(each.close() for each in sockets))
