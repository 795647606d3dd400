"""Caddy, and Debian's `pebble` as its certificate authority. All of it is on loopback."""

import json
import os
import re
import ssl
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

from tests.clients import fetch
from tests.cluster import Service, free_port, program, succeed

# What a test adds to a Caddyfile: other ports, another authority, and no reach beyond its folder.
OPTIONS = """{{
    admin off
    skip_install_trust
    ocsp_stapling off
    default_bind 127.0.0.1 [::1]
    http_port {http}
    https_port {https}
    storage file_system {folder}/certificates
    cert_issuer acme {{
        dir {directory}
        test_dir {directory}
        trusted_roots {folder}/pebble.pem
    }}
}}
"""


@contextmanager
def authority(folder):
    """It checks a challenge for real, at 127.0.0.1, which its own name server gives for any name."""
    ports = {name: free_port() for name in ("acme", "management", "dns", "dns_management", "http", "https")}
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=pebble"
    files = "-keyout pebble.key -out pebble.pem -addext subjectAltName=IP:127.0.0.1"
    succeed([program("openssl"), *request.split(), *files.split()], os.environ, cwd=folder)
    settings = {
        "listenAddress": f"127.0.0.1:{ports['acme']}",
        "managementListenAddress": f"127.0.0.1:{ports['management']}",
        "certificate": "pebble.pem",
        "privateKey": "pebble.key",
        "httpPort": ports["http"],
        "tlsPort": ports["https"],
    }
    (folder / "pebble.json").write_text(json.dumps({"pebble": settings}))
    dns = f"127.0.0.1:{ports['dns']}"
    names = [
        program("pebble-challtestsrv"),
        "-dns01",
        dns,
        "-management",
        f"127.0.0.1:{ports['dns_management']}",
    ]
    names += ["-defaultIPv6=", "-http01=", "-https01=", "-tlsalpn01="]
    pebble = [program("pebble"), "-config", "pebble.json", "-dnsserver", dns]
    promptly = {"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_WFE_NONCEREJECT": "0"}
    with ExitStack() as stack:
        stack.enter_context(Service(folder / "dns.log", names, "management server", env={}))
        stack.enter_context(
            Service(folder / "pebble.log", pebble, "ACME directory available", env=promptly, cwd=folder)
        )
        directory = f"https://127.0.0.1:{ports['acme']}/dir"
        yield SimpleNamespace(
            options=OPTIONS.format(folder=folder, directory=directory, **ports),
            root=lambda: _root(folder, ports["management"]),
            **ports,
        )


def _root(folder, port):
    tls = ssl.create_default_context(cafile=folder / "pebble.pem")
    (folder / "root.pem").write_text(fetch(f"https://127.0.0.1:{port}/roots/0", tls=tls).text)
    return folder / "root.pem"


def adapted(caddyfile, **variables):
    command = [program("caddy"), "adapt", "--adapter", "caddyfile", "--config", caddyfile]
    return json.loads(succeed(command, {"HOME": str(caddyfile.parent), **variables}))


def caddy(folder, caddyfile, **variables):
    """It is started only if its configuration names no other authority, and no address but loopback."""
    config = adapted(caddyfile, **variables)
    issuers = [
        each for policy in config["apps"]["tls"]["automation"]["policies"] for each in policy["issuers"]
    ]
    listening = [each for server in config["apps"]["http"]["servers"].values() for each in server["listen"]]
    assert issuers
    assert all(each["module"] == "acme" and each["ca"].startswith("https://127.0.0.1:") for each in issuers)
    assert all(re.match(r"127\.0\.0\.1:|\[::1\]:", each) for each in listening)
    assert config["admin"]["disabled"]
    command = [program("caddy"), "run", "--adapter", "caddyfile", "--config", caddyfile]
    environment = {"HOME": str(folder), **variables}
    return Service(folder / "caddy.log", command, "certificate obtained successfully", env=environment)
