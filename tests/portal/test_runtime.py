"""A real embedded portal."""

import resource
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from portal.environment import ASSETS
from portal.serving.runtime import own_names
from tests import staging
from tests.clients import call, eventually, fetch, play_on
from tests.cluster import Service, free_port, inside
from tests.server import THOUSAND, Portal


@pytest.fixture(scope="module")
def portal(tmp_path_factory):
    with Portal.ready_made(tmp_path_factory.mktemp("portal")) as portal:
        yield portal


def test_it_is_healthy(portal):
    reply = fetch(f"{portal.url}/healthz")

    assert (reply.status, reply.json) == (200, {"database": True, "disk": True, "layer": True, "sweep": True})


@pytest.mark.parametrize("charset", ["charset=koi8-r", "charset*=unknown''x", "charset*=utf-8''%00"])
def test_a_form_in_another_charset_is_told_which_to_use(portal, charset):
    headers = {"Content-Type": f"application/x-www-form-urlencoded; {charset}"}

    reply = fetch(f"{portal.url}/accounts/login/", "login=%E1%CE%CE%C1", headers=headers)

    assert (reply.status, "in UTF-8" in reply.text) == (400, True)


def test_links_in_mail_lead_to_where_it_listens(portal):
    assert f"Links in mail lead to {portal.url}/" in portal.output()


def test_it_prints_the_link_that_makes_the_first_admin(portal):
    link = portal.wait_for(r"http://\S+/first-admin/\S+\n")[0].strip()

    assert link.startswith(portal.url)
    assert "Become the admin" in fetch(link).text


def test_on_a_full_disk_it_is_not_healthy_and_its_log_says_why(portal):
    usual = resource.prlimit(portal.process.pid, resource.RLIMIT_FSIZE)
    # The log has room, and the database's first page has none.
    resource.prlimit(portal.process.pid, resource.RLIMIT_FSIZE, (4096, usual[1]))

    eventually(lambda: not fetch(f"{portal.url}/healthz").json["disk"])

    assert fetch(f"{portal.url}/healthz").status == 503
    portal.wait_for("The disk is full")
    assert "Traceback" not in portal.output()
    resource.prlimit(portal.process.pid, resource.RLIMIT_FSIZE, usual)


def test_requests_leave_no_connections_behind(portal):
    def open_files():
        return len(list(Path(f"/proc/{portal.process.pid}/fd").iterdir()))

    before, counts = open_files(), []
    for _request in range(60):
        assert fetch(f"{portal.url}/players/nobody/").status == 404
        counts.append(open_files())

    assert max(counts) < before + 12


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        (["serve", "--port", "0"], "Another portal is already serving"),
        (["worker"], "need DATABASE_URL and REDIS_URL"),
    ],
)
@pytest.mark.long
def test_it_needs_no_second_process(portal, command, complaint):
    done = subprocess.run([THOUSAND, *command], env=portal.environment, capture_output=True, text=True)

    assert done.returncode == 1
    assert complaint in done.stderr
    assert "Traceback" not in done.stderr


def test_a_busy_port_is_named_with_the_way_out(portal, tmp_path):
    second = Portal.ready_made(tmp_path)
    command = [THOUSAND, "serve", "--port", str(portal.port), "--data", second.folder / "data"]

    done = subprocess.run(command, env=portal.environment, capture_output=True, text=True)

    assert done.returncode == 1
    assert f"port {portal.port}. Choose another --port" in done.stderr
    assert "Traceback" not in done.stderr


def test_it_offers_no_ipv6_address_when_it_listens_on_ipv4():
    names = own_names("0.0.0.0")

    assert "127.0.0.1" in names
    assert [name for name in names if ":" in name] == []


@pytest.mark.long
def test_it_backs_itself_up_before_it_migrates_and_only_then(portal, tmp_path):
    backups = portal.folder / "data" / "backups"
    assert not backups.exists()
    portal.kill()
    portal.manage("migrate", "portal", "zero")

    portal.start()

    [backup] = backups.glob("before-migration-*.zip")
    with (
        ZipFile(backup) as archive,
        closing(sqlite3.connect(archive.extract("thousand.sqlite3", tmp_path))) as copy,
    ):
        migrated = {app for (app,) in copy.execute("SELECT app FROM django_migrations")}
    assert migrated & {"tables", "portal"} == {"tables"}
    assert "[ ]" not in portal.manage("showmigrations")


@pytest.mark.long
def test_runserver_is_the_whole_portal(portal):
    portal.kill()
    [ann], port = inside(portal, staging.people, names=["Ann"]), free_port()
    url, command = f"http://127.0.0.1:{port}", [sys.executable, ASSETS / "manage.py", "runserver", port]

    with Service(portal.folder / "runserver.log", command, "running at", env=portal.environment):
        table = call(url, ann["token"], "/tables", {"seats": ["me", "easy", "easy"]}).json
        view = play_on(url, ann["token"], table["id"], moves=3)
    portal.start()

    assert view["seq"] > 4


@pytest.mark.long
def test_it_stops_when_told_to_while_computers_are_playing(tmp_path):
    with Portal.ready_made(tmp_path) as portal:
        token = portal.manage("create_token", "anna", "--organiser").split()[-1]
        plan = {"name": "Cup", "rounds": 3, "deals": 6, "bots": 30}
        event = call(portal.url, token, "/tournaments", plan).json["id"]
        assert call(portal.url, token, f"/tournaments/{event}/start", {}).status == 200
        portal.process.terminate()

        assert portal.process.wait(timeout=60) == 0
