"""The `thousand` command."""

import gc
import os
import sqlite3
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from importlib import import_module, metadata
from pathlib import Path
from types import ModuleType

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import DatabaseError

from core import full_disk
from games.bots import Level
from games.bots.arena import command as arena
from games.commands.advise import advise
from games.commands.replay import replay
from games.commands.verify import verify
from portal import environment
from portal.folder import DataFolder
from portal.installing.commands import install, upgrade
from portal.installing.machine import Machine

SETTINGS = "portal.settings"
ACCOUNT_MAKERS = {"create_token", "createsuperuser"}
DATA_READERS = {"changepassword", "check_books", "mark_restored", "rebuild_ratings"}
# What shells report for a program that SIGINT or SIGPIPE has ended.
INTERRUPTED, PIPE_CLOSED = 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    # Importing and migrating make little garbage, yet looking for it would take a third of a first start.
    gc.set_threshold(100_000)
    try:
        status = run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except (ImproperlyConfigured, CommandError) as error:
        sys.exit(f"thousand: {error}")
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes again as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (OSError, sqlite3.Error, DatabaseError) as error:
        if not full_disk.is_cause_of(error):
            raise
        sys.exit(f"thousand: {full_disk.FOR_HOSTS}")
    return status


def run(arguments: Sequence[str]) -> int:
    # Django parses these itself, --help included.
    if arguments and arguments[0] == "manage":
        manage(arguments[1:])
        return 0
    options = build_parser().parse_args(arguments)
    return int(options.run(options))


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="thousand", description="A web portal for the card game Thousand.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {metadata.version('thousand')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, define, summary in (
        ("serve", define_serve, "run the portal"),
        ("install", define_install, "make the portal a service with HTTPS on this Debian or Ubuntu server"),
        ("upgrade", define_upgrade, "move that service to a new version"),
        ("doctor", define_doctor, "check the portal, and say what to mend"),
        ("worker", define_worker, "do the background work of a scaled-out portal"),
        ("beat", define_beat, "wake the workers of a scaled-out portal for jobs that are due"),
        ("backup", define_backup, "copy the portal, running or not, into one file"),
        ("restore", define_restore, "put a backup back, or move one to PostgreSQL"),
        ("replay", define_replay, "replay game records and print their scores"),
        ("verify", define_verify, "check a finished game's shuffles"),
        ("advise", define_advise, "print the computer's move for each record on standard input"),
        ("arena", define_arena, "play computer players and outside programs against each other"),
    ):
        define(commands.add_parser(name, help=summary, description=summary))
    commands.add_parser("manage", help="run a Django management command")
    return parser


def define_serve(command: ArgumentParser) -> None:
    command.add_argument(
        "--host", type=address, default="127.0.0.1", help="where to listen (default: %(default)s)"
    )
    command.add_argument("--port", type=port, default=8000, help="which port (default: %(default)s)")
    add_data_option(command)
    command.set_defaults(
        run=lambda options: load("serving.runtime", options.data).serve(host=options.host, port=options.port)
    )


def define_install(command: ArgumentParser) -> None:
    command.add_argument(
        "domain", nargs="?", metavar="DOMAIN", help="such as cards.example.org (default: as before)"
    )
    command.add_argument(
        "--port", type=port, help="where Caddy finds the portal (default: as before, or 8000)"
    )
    command.add_argument("--yes", action="store_true", help="do not ask")
    command.add_argument(
        "--root", type=Path, metavar="DIR", help="only write the files, and under this folder"
    )
    command.set_defaults(
        run=lambda options: install(
            Machine(options.root.resolve()) if options.root else Machine(),
            domain=options.domain,
            port=options.port,
            is_agreed=options.yes,
            is_trial=bool(options.root),
        )
    )


def define_upgrade(command: ArgumentParser) -> None:
    command.add_argument(
        "source",
        nargs="?",
        type=Path,
        metavar="SOURCE",
        help=f"a folder or a wheel (default: pull {Machine().source})",
    )
    command.set_defaults(run=lambda options: upgrade(Machine(), source=options.source))


def define_doctor(command: ArgumentParser) -> None:
    command.add_argument("--mail-to", metavar="ADDRESS", help="also send a test mail")
    add_data_option(command)
    command.set_defaults(
        run=lambda options: load("hosting.doctor", options.data).doctor(mail_to=options.mail_to)
    )


def define_worker(command: ArgumentParser) -> None:
    command.add_argument(
        "--queue",
        action="append",
        choices=["default", "bots", "reviews"],
        help="may be repeated (default: all)",
    )
    command.add_argument("--concurrency", type=count, metavar="N", help="processes (default: one a core)")
    add_data_option(command)
    command.set_defaults(
        run=lambda options: load("serving.workers", options.data).work(
            queues=options.queue, concurrency=options.concurrency
        )
    )


def define_beat(command: ArgumentParser) -> None:
    add_data_option(command)
    command.set_defaults(run=lambda options: load("serving.workers", options.data).beat())


def define_backup(command: ArgumentParser) -> None:
    command.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a new file or a folder (default: DIR/backups)"
    )
    add_data_option(command)
    command.set_defaults(run=lambda options: load("backups.commands", options.data).back_up(options.file))


def define_restore(command: ArgumentParser) -> None:
    command.add_argument("file", type=Path, metavar="FILE", help="made by thousand backup")
    add_data_option(command)
    command.set_defaults(run=lambda options: load("backups.commands", options.data).restore(options.file))


def define_replay(command: ArgumentParser) -> None:
    command.add_argument("files", nargs="+", metavar="FILE", help="a record, or - for standard input")
    command.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    command.set_defaults(run=lambda options: replay(options.files, as_json=options.json))


def define_verify(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", help="a table's record, or - for standard input")
    command.add_argument("--commitment", metavar="HEX", help="the commitment that you saw before the game")
    command.add_argument("--word", help="the word that you gave")
    command.set_defaults(
        run=lambda options: verify(options.file, commitment=options.commitment, word=options.word)
    )


def define_advise(command: ArgumentParser) -> None:
    command.add_argument(
        "--level",
        choices=list(map(str, Level)),
        default=Level.MEDIUM,
        help="who plays (default: %(default)s)",
    )
    command.add_argument(
        "--seed", type=int, default=0, metavar="N", help="varies the easy and hard players' choices"
    )
    command.set_defaults(run=lambda options: advise(level=Level(options.level), seed=options.seed))


def define_arena(command: ArgumentParser) -> None:
    arena.add_arguments(command)
    command.set_defaults(run=arena.arena)


def add_data_option(command: ArgumentParser) -> None:
    command.add_argument("--data", type=Path, metavar="DIR", help="the data folder (default: $THOUSAND_DATA)")


def address(text: str) -> str:
    """Browsers and this command's own output put an IPv6 address in brackets."""
    return text.strip("[]")


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"must be a whole number, 1 or more, not {text!r}")
    return int(text)


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"must be a whole number from 0 to 65535, not {text!r}")
    return int(text)


def manage(arguments: Sequence[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS)
    name = arguments[0] if arguments and not {"-h", "--help"} & set(arguments) else None
    environment.read_settings_file()
    is_embedded = not any(environment.server_urls())
    folder = DataFolder(environment.data_folder()) if name and is_embedded else None
    if folder:
        folder.check()
    if name in ACCOUNT_MAKERS:
        load("serving.first_use").make_database()
    elif name in DATA_READERS:
        load("serving.first_use").require_database()
    execute_from_command_line(["thousand manage", *arguments])
    if folder:
        folder.note_use()


def load(module: str, data: Path | None = None) -> ModuleType:
    """A module that imports models, and so must wait until Django is set up on the data folder."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS)
    if data:
        os.environ["THOUSAND_DATA"] = str(data)
    django.setup()
    return import_module(f"portal.{module}")
