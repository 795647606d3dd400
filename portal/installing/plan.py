"""The files that make a portal a service. What a host has put in theirs is kept."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path
from typing import NamedTuple, Self

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from portal import files, hosts, settings_file
from portal.installing.machine import USER, Machine

TEMPLATES = Path(__file__).with_name("files")
USUAL_PORT = 8000


class File(NamedTuple):
    path: Path
    text: str
    mode: int = 0o644

    @property
    def is_changed(self) -> bool:
        return self.text != text_of(self.path)

    def changes(self) -> Iterator[str]:
        """With no lines around them, since one may hold a password."""
        before, after = text_of(self.path).splitlines(), self.text.splitlines()
        lines = list(unified_diff(before, after, n=0, lineterm=""))[2:]
        return (line for line in lines if not line.startswith("@@"))

    def write(self) -> None:
        # A Caddyfile may be a link to where its owner keeps it.
        target = self.path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name}.new")
        files.write_private(draft, self.text)
        draft.chmod(self.mode)
        if target.exists():
            os.chown(draft, target.stat().st_uid, target.stat().st_gid)
        files.move(draft, target)


@dataclass(frozen=True)
class Plan:
    machine: Machine
    domain: str
    port: int

    @classmethod
    def for_(cls, machine: Machine, *, domain: str | None, port: int | None) -> Self:
        """What is not given is as it was the last time."""
        if not (domain := domain or installed_domain(machine)):
            raise CommandError("Name the portal's domain, such as: thousand install cards.example.org")
        return cls(machine, read_domain(domain), port or installed_port(machine) or USUAL_PORT)

    def files(self) -> list[File]:
        machine = self.machine
        return [
            File(machine.settings, self._settings(), 0o640),
            File(machine.unit, self._filled("thousand.service")),
            File(machine.command, self._filled("thousand.sh"), 0o755),
            File(machine.site, self._filled("site.caddy")),
            File(machine.caddyfile, self._caddyfile(), mode_of(machine.caddyfile)),
        ]

    def whole_caddyfile(self) -> str:
        """As Caddy will read it."""
        return self._caddyfile().replace(self._import, self._filled("site.caddy"))

    @property
    def _import(self) -> str:
        return f"import {self.machine.site}"

    def _caddyfile(self) -> str:
        text = text_of(self.machine.caddyfile)
        if self._import in map(str.strip, text.splitlines()):
            return text
        return f"{text.rstrip()}\n\n{self._import}\n".lstrip()

    def _settings(self) -> str:
        """The domain goes first, since links lead to the first name. The one that it replaces goes."""
        path = self.machine.settings
        if not path.exists():
            return settings_file.with_value(self._filled("settings.env"), "THOUSAND_HOSTS", self.domain)
        known = hosts.parse(settings_file.read(path).get("THOUSAND_HOSTS", ""))
        if known and known[0].name == self.domain:
            return text_of(path)
        others = [
            str(host) for host in known if host.name not in (self.domain, installed_domain(self.machine))
        ]
        return settings_file.with_value(text_of(path), "THOUSAND_HOSTS", ",".join([self.domain, *others]))

    def _filled(self, template: str) -> str:
        """The placeholders are Caddy's own, so that the containers can use its file as it is."""
        values = {
            "DOMAIN": self.domain,
            "PORT": self.port,
            "UPSTREAMS": f"127.0.0.1:{self.port}",
            "USER": USER,
            "PROGRAM": self.machine.program,
            "SETTINGS": self.machine.settings,
            "DATA": self.machine.data,
        }
        return re.sub(r"\{\$(\w+)\}", lambda found: str(values[found[1]]), text_of(TEMPLATES / template))


def read_domain(typed: str) -> str:
    """As it is typed or pasted from a browser. What comes out is safe in any of the files."""
    try:
        found = hosts.parse(typed)
    except ImproperlyConfigured:
        found = []
    match found:
        case [hosts.Host(name, _, None | 443)] if re.fullmatch(r"([a-z0-9-]+\.)+[a-z][a-z0-9-]+", name):
            return name
    raise CommandError(
        f"{typed!r} is not a domain that can get a certificate. "
        "Give one name, such as cards.example.org: not an IP address, and with no port or path."
    )


def installed_domain(machine: Machine) -> str | None:
    found = re.search(r"^([\w.-]+) \{$", text_of(machine.site), re.MULTILINE)
    return found[1] if found else None


def installed_port(machine: Machine) -> int | None:
    found = re.search(r"--port (\d+)", text_of(machine.unit))
    return int(found[1]) if found else None


def text_of(path: Path) -> str:
    return settings_file.text_of(path) if path.exists() else ""


def mode_of(path: Path) -> int:
    return path.stat().st_mode & 0o777 if path.exists() else 0o644
