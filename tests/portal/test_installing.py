"""`thousand install` and `upgrade` under a temporary root. The system's programs are stand-ins."""

import os
import shutil
import socket
import subprocess
from types import SimpleNamespace

import pytest
from django.core.management import CommandError

from portal import settings_file
from portal.cli import main
from portal.installing import checks, commands
from portal.installing.machine import Machine
from portal.installing.plan import read_domain
from tests.cluster import free_port

DOMAIN = "cards.test"
TOOLS = ["env", "mktemp", "tee", "rm", "cat", "cp"]


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def files_under(root):
    return {path: path.read_text() for path in root.rglob("*") if path.is_file()}


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A bare server, whose programs note how they were called, and then run what `does` was given."""
    programs, log = tmp_path / "bin", tmp_path / "calls"
    machine = Machine(tmp_path / "root", tmp_path / "root/opt/thousand/versions/first/bin/thousand")

    def does(name, text=""):
        script(programs / name, f'echo "${{0##*/}} $*" >> {log}\n{text}')

    for name in ("systemctl", "useradd", "chgrp", "caddy", "journalctl", "git", machine.program):
        does(name)
    script(programs / "id", '[ "$1" = -u ] && echo 0')
    script(programs / "runuser", 'shift 3; exec "$@"')
    for name in TOOLS:
        (programs / name).symlink_to(shutil.which(name))
    for folder in (machine.root / "run/systemd/system", machine.data):
        folder.mkdir(parents=True)
    log.touch()
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(checks, "addresses_of", lambda domain: {"127.0.0.1"})
    monkeypatch.setattr(checks, "is_open_to_all", lambda program: True)
    monkeypatch.setattr(commands, "_answers", lambda link: True)
    port, umask = free_port(), os.umask(0o077)

    def install(domain=DOMAIN, **options):
        options = {"port": port, "is_agreed": True, "is_trial": False, **options}
        return commands.install(machine, domain=domain, **options)

    yield SimpleNamespace(
        machine=machine,
        programs=programs,
        does=does,
        install=install,
        calls=lambda: log.read_text().splitlines(),
    )
    os.umask(umask)


def test_it_shows_and_writes_the_files_starts_the_service_and_ends_with_the_doctor(server, capsys):
    machine = server.machine

    assert server.install() == 0

    printed, written = capsys.readouterr().out, files_under(machine.root)
    del written[machine.program]
    assert len(written) == 5
    assert all(f"+{line}\n" in printed for text in written.values() for line in text.splitlines())
    assert settings_file.read(machine.settings) == {"THOUSAND_HOSTS": DOMAIN, "THOUSAND_PROXY": "1"}
    assert [path.stat().st_mode & 0o777 for path in (machine.settings, machine.site.parent)] == [0o640, 0o755]
    assert [call.split()[0] for call in server.calls()].count("useradd") == 1
    assert server.calls()[-4:] == [
        "systemctl enable --quiet thousand caddy",
        "systemctl restart thousand",
        "systemctl reload-or-restart caddy",
        "thousand doctor",
    ]


def test_running_it_again_keeps_what_the_host_wrote_and_shows_no_password(server, capsys):
    machine = server.machine
    machine.caddyfile.parent.mkdir(parents=True)
    machine.caddyfile.write_text("blog.test {\n\tfile_server\n}")
    server.install()
    mail, others = "THOUSAND_SMTP_URL=smtp://a:sesame@b", "other.test,http://club.test:8080,[fd00::5]:81"
    machine.settings.write_text(f"{mail}\nTHOUSAND_HOSTS={DOMAIN},{others}\n")
    before = files_under(machine.root)

    server.install(None, port=None)
    assert files_under(machine.root) == before

    server.install("new.test")
    assert machine.settings.read_text() == f"{mail}\nTHOUSAND_HOSTS=new.test,{others}\n"
    assert machine.caddyfile.read_text() == f"blog.test {{\n\tfile_server\n}}\n\nimport {machine.site}\n"
    assert "sesame" not in capsys.readouterr().out


def test_it_names_every_fault_at_once_and_changes_nothing(server, monkeypatch):
    (server.programs / "caddy").unlink()
    shutil.rmtree(server.machine.root / "run")
    monkeypatch.setattr(checks, "addresses_of", lambda domain: set())
    before = files_under(server.machine.root)

    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(checks, "WEB_PORTS", [port := other.getsockname()[1]])
        with pytest.raises(CommandError) as refusal:
            server.install(port=port)

    for words in ("not run systemd", "apt-get install caddy", "perhaps nginx", "with --port", "A record"):
        assert words in str(refusal.value)
    assert (files_under(server.machine.root), server.calls()) == (before, [])


def test_it_needs_root_and_a_yes(server, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda question: "")
    with pytest.raises(CommandError, match="Nothing was changed"):
        server.install(is_agreed=False)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(CommandError, match="sudo"):
        server.install()

    assert not server.machine.unit.exists()


def test_a_domain_that_leads_elsewhere_gets_a_warning(server, monkeypatch, capsys):
    monkeypatch.setattr(checks, "addresses_of", lambda domain: {"192.0.2.7"})

    server.install()

    assert f"Take care: {DOMAIN} leads to 192.0.2.7" in capsys.readouterr().out


def test_a_portal_that_dies_at_the_start_has_its_log_shown(server, monkeypatch):
    server.does("systemctl", '[ "$*" != "is-active thousand" ]')
    monkeypatch.setattr(commands, "_answers", lambda link: False)

    with pytest.raises(CommandError, match="did not start"):
        server.install()

    assert server.calls()[-1].startswith("journalctl --unit thousand")


def test_with_a_root_the_command_only_writes(server, tmp_path):
    assert main(["install", DOMAIN, "--yes", "--root", str(tmp_path / "trial")]) == 0

    assert len(files_under(tmp_path / "trial")) == 5
    assert [call.split()[:2] for call in server.calls()] == [["caddy", "adapt"]]


def test_a_program_in_a_home_folder_is_out_of_the_services_reach(tmp_path):
    script(tmp_path / "thousand", "")

    assert not checks.is_open_to_all(tmp_path / "thousand")
    assert checks.is_open_to_all(Machine().root / "bin/sh")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" https://Cards.Example.org/ ", "cards.example.org"),
        ("a.test.", "a.test"),
        ("тысяча.рф", "xn--80a7acvsz.xn--p1ai"),
    ],
)
def test_a_domain_is_read_as_it_is_pasted(typed, read):
    assert read_domain(typed) == read


@pytest.mark.parametrize(
    "typed",
    [
        "localhost",
        "192.0.2.7",
        "*.a.test",
        "a.test:8443",
        "a.test/club",
        "a.test b.test",
        "a.test{",
        "a.test\n}",
    ],
)
def test_what_is_no_domain_is_refused(typed):
    with pytest.raises(CommandError, match="not a domain"):
        read_domain(typed)


def test_the_installed_command_has_the_services_settings_and_hands_it_a_copy_to_restore(server, tmp_path):
    machine = server.machine
    server.install()
    server.does(machine.program, 'echo "$THOUSAND_SETTINGS $THOUSAND_DATA"; cat "$2"')
    (tmp_path / "my backup.zip").write_text("A backup")

    done = subprocess.run(
        [machine.command, "restore", "my backup.zip"], cwd=tmp_path, capture_output=True, text=True
    )

    assert done.stdout == f"{machine.settings} {machine.data}\nA backup"
    assert server.calls()[-1].startswith(f"thousand restore {machine.data}/")
    assert list(machine.data.iterdir()) == []


@pytest.fixture
def upgradable(server, monkeypatch, tmp_path):
    """Its Python makes an environment whose `thousand` points the unit at itself."""
    machine, made = server.machine, tmp_path / "made"
    server.install()
    (machine.source / ".git").mkdir(parents=True)
    (machine.source / "requirements.lock").touch()
    for name in ("first", "ancient"):
        script(machine.versions / name / "pyvenv.cfg", "")
    server.does(made / "bin/pip")
    server.does(made / "bin/thousand", f'echo "$0" > {machine.unit}')
    server.does("python", f'cp -r {made} "$3"')
    monkeypatch.setattr("sys.executable", str(server.programs / "python"))
    return made


def test_an_upgrade_builds_beside_the_running_version_and_keeps_that_one(server, upgradable):
    machine = server.machine

    assert commands.upgrade(machine, source=None) == 0

    new, previous = sorted(machine.versions.iterdir())
    assert (previous.name, machine.unit.read_text()) == ("first", f"{new}/bin/thousand\n")
    assert server.calls()[-4:] == [
        f"git -C {machine.source} pull --ff-only",
        f"python -m venv {new}",
        f"pip install --quiet --constraint {machine.source}/requirements.lock {machine.source}",
        "thousand install --yes",
    ]


@pytest.mark.parametrize("broken", ["pip", "thousand"])
def test_an_upgrade_that_fails_leaves_all_as_it_was(server, upgradable, broken):
    server.does(upgradable / "bin" / broken, "exit 1")
    before = files_under(server.machine.root)

    with pytest.raises(CommandError, match="runs on as it was"):
        commands.upgrade(server.machine, source=None)

    assert files_under(server.machine.root) == before
