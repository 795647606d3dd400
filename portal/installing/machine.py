"""Where things go on a server, and running its programs."""

import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from django.core.management import CommandError

USER = "thousand"
THIS_PROGRAM = Path(sys.executable).with_name("thousand")


@dataclass(frozen=True)
class Machine:
    root: Path = Path("/")
    # The command that the service is to run.
    program: Path = THIS_PROGRAM

    @property
    def settings(self) -> Path:
        return self.root / "etc/thousand/settings.env"

    @property
    def data(self) -> Path:
        return self.root / "var/lib/thousand"

    @property
    def unit(self) -> Path:
        return self.root / "etc/systemd/system/thousand.service"

    @property
    def caddyfile(self) -> Path:
        return self.root / "etc/caddy/Caddyfile"

    @property
    def site(self) -> Path:
        return self.root / "etc/caddy/thousand.caddy"

    @property
    def command(self) -> Path:
        return self.root / "usr/local/bin/thousand"

    @property
    def source(self) -> Path:
        return self.root / "opt/thousand/source"

    @property
    def versions(self) -> Path:
        """Each has a virtual environment here."""
        return self.root / "opt/thousand/versions"

    @property
    def runs_systemd(self) -> bool:
        return (self.root / "run/systemd/system").is_dir()


def run(*command: object, failure: str) -> None:
    """Shows the command and its output. If it fails, `failure` says what that means."""
    words = list(map(str, command))
    print(f"$ {shlex.join(words)}", flush=True)
    try:
        subprocess.run(words, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise CommandError(f"{error} {failure}") from error


def succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0
