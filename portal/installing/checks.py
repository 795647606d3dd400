"""What would keep the service from working, found before anything is written. Each line says what to do."""

import re
import shutil
import socket
import stat
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from ipaddress import ip_address
from pathlib import Path

import ifaddr

from portal.installing.machine import succeeds
from portal.installing.plan import Plan, installed_port

# What needs no quoting in a unit, a Caddyfile or a script.
PLAIN_PATH = re.compile(r"[\w/.+-]+")
# The service is kept out of these.
HIDDEN = ["/home", "/root", "/tmp", "/var/tmp"]
WEB_PORTS = [80, 443]
LEAST_FREE_BYTES = 500 * 2**20


def faults_of_files(plan: Plan) -> Iterator[str]:
    for path in (plan.machine.root, plan.machine.program):
        if not PLAIN_PATH.fullmatch(str(path)):
            yield f"Cannot use {path}. Choose a path with no spaces or special signs."
    if plan.port < 1024:
        yield f"The portal cannot have port {plan.port}. Choose a --port above 1023, or leave it out."
    if shutil.which("caddy") and (complaint := _complaint_of_caddy(plan)):
        yield f"Caddy would refuse {plan.machine.caddyfile} with the portal in it. Mend it: {complaint}"


def faults_of_machine(plan: Plan) -> Iterator[str]:
    machine = plan.machine
    if not machine.runs_systemd:
        yield "This machine does not run systemd. Use a Debian or Ubuntu server, or the containers."
    if not shutil.which("caddy"):
        yield "Caddy is not installed. Run: sudo apt-get install caddy"
    if not all(map(is_open_to_all, (machine.program, Path(sys.executable).resolve()))):
        yield (
            f"The service could not run {machine.program}, or its Python, from where it is. "
            f"Install it in {machine.versions} with the system's python3, as the manual says."
        )
    if shutil.disk_usage(machine.data if machine.data.exists() else machine.root).free < LEAST_FREE_BYTES:
        yield "The disk has less than 500 MB free. Free some space."
    if not (machine.runs_systemd and succeeds("systemctl", "is-active", "caddy")):
        for port in filter(is_taken, WEB_PORTS):
            yield f"Caddy needs port {port}, and another program has it, perhaps nginx or Apache. Stop that."
    if plan.port != installed_port(machine) and is_taken(plan.port):
        yield f"Another program has port {plan.port}. Stop it, or choose another with --port."
    if not addresses_of(plan.domain):
        yield (
            f"{plan.domain} is not found. Where you bought the domain, add an A record with this server's "
            "IP address. It may take an hour to be seen."
        )


def doubts(plan: Plan) -> Iterator[str]:
    """No faults, since some providers give a server a public address that it does not know of."""
    own = {ip.ip if isinstance(ip.ip, str) else ip.ip[0] for each in ifaddr.get_adapters() for ip in each.ips}
    if others := addresses_of(plan.domain) - own:
        public = (
            ", ".join(sorted(each for each in own if ip_address(each).is_global)) or "none that is public"
        )
        yield (
            f"{plan.domain} leads to {', '.join(sorted(others))}, and this server's addresses are: {public}. "
            "Unless your provider forwards that here, correct the domain's records, or HTTPS will fail."
        )


def addresses_of(domain: str) -> set[str]:
    try:
        return {str(address[0]) for *_kind, address in socket.getaddrinfo(domain, 443)}
    except OSError:
        return set()


def is_taken(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return True
    return False


def is_open_to_all(program: Path) -> bool:
    if any(map(program.is_relative_to, HIDDEN)) or not program.exists():
        return False
    return all(path.stat().st_mode & stat.S_IXOTH for path in [program, *program.parents])


def _complaint_of_caddy(plan: Plan) -> str:
    # Beside the real one, from where its own imports are looked up.
    folder = plan.machine.caddyfile.parent
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=folder if folder.is_dir() else None) as draft:
        print(plan.whole_caddyfile(), file=draft, flush=True)
        command = ["caddy", "adapt", "--adapter", "caddyfile", "--config", draft.name]
        done = subprocess.run(command, capture_output=True, text=True)
    return done.stderr.strip().rpartition("\n")[2] if done.returncode else ""
