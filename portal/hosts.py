"""THOUSAND_HOSTS as people type it, and the address that links in mail lead to."""

import re
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import idna
from django.core.exceptions import ImproperlyConfigured

LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
PORTS = {"http": 80, "https": 443}
# The brackets of a list, as JSON or Python writes it, stand next to a quote. Those of an IPv6 address do not.
SEPARATORS = re.compile(r"""\[\s*(?=["'])|(?<=["']),?\s*\]|[\s,;"'«»“”‘’]""")
NAME = re.compile(r"([a-z0-9-]{1,63}\.)*[a-z0-9-]{1,63}")


class Host(NamedTuple):
    """`name` is as Django wants it: in ASCII, and after a dot if it stands for all names under it."""

    name: str
    scheme: str = ""
    port: int | None = None

    def __str__(self) -> str:
        return (self.scheme and f"{self.scheme}://") + self.name + (f":{self.port}" if self.port else "")

    @property
    def is_public(self) -> bool:
        """Whether a link to it leads here from another machine."""
        return not (self.name.startswith((".", "*")) or is_local(self.name))


def parse(text: str) -> list[Host]:
    return [_host(entry) for entry in SEPARATORS.split(text) if entry]


def public_origin(
    hosts: Sequence[Host], *, behind_proxy: bool, own_names: Sequence[str] = ("localhost",), port: int = 8000
) -> str:
    """The first public name in THOUSAND_HOSTS, or else of the server, which listens on `port`.

    A pattern gives none: the domain above a tunnel's names belongs to somebody else.
    """
    candidates = [*hosts, *map(Host, own_names)]
    host = next((each for each in candidates if each.is_public), Host(own_names[0]))
    if behind_proxy:
        scheme, shown = "https", None if host.port == PORTS["http"] else host.port
    elif host.scheme:
        scheme, shown = host.scheme, host.port
    else:
        scheme, shown = "http", host.port or port
    return f"{scheme}://{host.name}" + ("" if shown in (None, PORTS[scheme]) else f":{shown}")


def is_local(name: str) -> bool:
    with suppress(ValueError):
        address = ip_address(name.strip("[]"))
        return address.is_loopback or address.is_unspecified or address.is_link_local
    return name == "localhost"


def _host(entry: str) -> Host:
    with suppress(ValueError):
        return Host(f"[{IPv6Address(entry)}]")
    try:
        parts = urlsplit(entry if "://" in entry else f"//{entry}")
        if parts.username is not None:
            entry = entry.rpartition("@")[2]
            raise ValueError("it comes after a user's name")
        if parts.scheme not in ("", *PORTS):
            raise ValueError("its scheme is neither http nor https")
        if parts.path.strip("/") or parts.query or parts.fragment:
            raise ValueError("it has a path, and the portal lives at the root of its host")
        return Host(_name(parts.hostname or ""), parts.scheme, parts.port)
    except ValueError as error:
        raise ImproperlyConfigured(
            f"THOUSAND_HOSTS cannot take {entry!r}: {error}. "
            "Give names or addresses set apart by commas, such as cards.example.org,192.168.1.5"
        ) from None


def _name(typed: str) -> str:
    if typed == "*":
        return typed
    if ":" in typed:
        return f"[{IPv6Address(typed)}]"
    if typed.startswith((".", "*.")):
        return "." + _domain(typed.partition(".")[2])
    return _domain(typed)


def _domain(typed: str) -> str:
    # As browsers do it. Python's own codec follows an older standard, in which ß becomes ss.
    name = (typed if typed.isascii() else idna.encode(typed, uts46=True).decode()).removesuffix(".")
    if not NAME.fullmatch(name) or name in PORTS:
        raise ValueError("a name is made of letters, digits and hyphens, with dots between its parts")
    return str(IPv4Address(name)) if name.rpartition(".")[2].isdecimal() else name
