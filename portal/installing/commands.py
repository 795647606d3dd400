"""`thousand install` and `thousand upgrade`."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from pathlib import Path

from django.core.management import CommandError

from portal.installing import checks
from portal.installing.machine import USER, Machine, run, succeeds
from portal.installing.plan import Plan

# The first start makes the database, and one after an upgrade may rate every game again.
START_SECONDS = 600
CERTIFICATE_SECONDS = 60
AGAIN = "Mend that, and run this command again."


def install(
    machine: Machine, *, domain: str | None, port: int | None, is_agreed: bool, is_trial: bool
) -> int:
    """A trial writes the files, and neither asks nor changes anything else."""
    if not is_trial:
        _require_root()
    os.umask(0o022)
    plan = Plan.for_(machine, domain=domain, port=port)
    if faults := [*checks.faults_of_files(plan), *(() if is_trial else checks.faults_of_machine(plan))]:
        raise CommandError("\n  - ".join(["Nothing was changed, because:", *faults]))
    _show(plan)
    if not is_trial:
        print(f"Then the service is started under the user {USER}, and Caddy is reloaded.")
        for doubt in checks.doubts(plan):
            print(f"Take care: {doubt}")
    if not (is_agreed or _agrees()):
        raise CommandError("Nothing was changed. Answer yes, or add --yes.")
    try:
        for file in plan.files():
            if file.is_changed:
                file.write()
    except OSError as error:
        raise CommandError(f"Cannot write {error.filename}: {error.strerror}. {AGAIN}") from error
    if is_trial:
        print(f"The files are under {machine.root}. Nothing was started.")
        return 0
    _start(plan)
    return subprocess.run([machine.command, "doctor"]).returncode


def upgrade(machine: Machine, *, source: Path | None) -> int:
    """The new version is built beside the one that runs, which is not touched until that has succeeded."""
    _require_root()
    os.umask(0o022)
    if not machine.unit.exists():
        raise CommandError("This upgrades a service that thousand install has made, and there is none.")
    chosen, unharmed = (source or machine.source).resolve(), "The portal runs on as it was."
    if not chosen.exists():
        raise CommandError(f"There is no {chosen}. Name the new version's folder or wheel.")
    if not source and (chosen / ".git").exists():
        run("git", "-C", chosen, "pull", "--ff-only", failure=unharmed)
    new, lock = machine.versions / f"{datetime.now(UTC):%Y%m%d-%H%M%S}", chosen / "requirements.lock"
    try:
        run(sys.executable, "-m", "venv", new, failure=unharmed)
        constraint = ["--constraint", lock] if lock.exists() else []
        run(new / "bin/pip", "install", "--quiet", *constraint, chosen, failure=unharmed)
    except BaseException:
        shutil.rmtree(new, ignore_errors=True)
        raise
    # The new version knows best what its service should be.
    status = subprocess.run([new / "bin/thousand", "install", "--yes"]).returncode
    if str(new) not in machine.unit.read_text():
        shutil.rmtree(new)
        raise CommandError(unharmed)
    if status == 0:
        _remove_versions(machine, but_for=[new, machine.program.parents[1]])
    print(f"\nThe version before this one is kept. To go back to it: sudo {machine.program} install")
    print(f"If a before-migration file has just appeared in {machine.data / 'backups'}, then restore that.")
    return status


def _require_root() -> None:
    if not hasattr(os, "geteuid") or os.geteuid() != 0:
        raise CommandError("This sets up a service on a Linux server. Put sudo before the command.")


def _show(plan: Plan) -> None:
    for file in plan.files():
        print(f"{file.path}:" if file.is_changed else f"{file.path} stays as it is.")
        for line in file.changes():
            print(f"    {line}")


def _agrees() -> bool:
    with suppress(EOFError):
        return input("Go on? [y/N] ").strip().lower() in ("y", "yes", "д", "да")
    return False


def _start(plan: Plan) -> None:
    machine = plan.machine
    if not succeeds("id", USER):
        account = ["--system", "--user-group", "--home-dir", machine.data, "--shell", "/usr/sbin/nologin"]
        run("useradd", *account, USER, failure=AGAIN)
    run("chgrp", USER, machine.settings, failure=AGAIN)
    run("systemctl", "daemon-reload", failure=AGAIN)
    run("systemctl", "enable", "--quiet", "thousand", "caddy", failure=AGAIN)
    run("systemctl", "restart", "thousand", failure=AGAIN)
    run("systemctl", "reload-or-restart", "caddy", failure=f"See: sudo journalctl -u caddy. {AGAIN}")
    print("Waiting for the portal to start.", flush=True)
    deadline = time.monotonic() + START_SECONDS
    while not _answers(HTTPConnection("127.0.0.1", plan.port, timeout=5)):
        # One that has died is "activating" until it is started again.
        if time.monotonic() > deadline or not succeeds("systemctl", "is-active", "thousand"):
            subprocess.run(["journalctl", "--unit", "thousand", "--lines", "20", "--no-pager"])
            raise CommandError(f"The portal did not start, and above is the end of its log. {AGAIN}")
        time.sleep(0.5)
    print("Waiting for the certificate.", flush=True)
    deadline = time.monotonic() + CERTIFICATE_SECONDS
    while time.monotonic() < deadline and not _answers(HTTPSConnection(plan.domain, timeout=5)):
        time.sleep(2)


def _answers(link: HTTPConnection) -> bool:
    """Whether it is well is for the doctor to say."""
    with suppress(OSError, HTTPException), closing(link):
        link.request("GET", "/healthz")
        return link.getresponse().getheader("Content-Type") == "application/json"
    return False


def _remove_versions(machine: Machine, *, but_for: list[Path]) -> None:
    for folder in machine.versions.iterdir():
        if folder not in but_for and (folder / "pyvenv.cfg").exists():
            shutil.rmtree(folder)
