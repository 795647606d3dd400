"""The `thousand` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line

from games.advise import advise
from games.arena import command as arena
from games.bots import Level
from games.replay import replay
from games.verify import verify

SETTINGS = "portal.settings"
ACCOUNT_MAKERS = {"create_token", "createsuperuser"}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        if arguments and arguments[0] == "manage":
            manage(arguments[1:])
            return 0
        options = build_parser().parse_args(arguments)
        return int(options.run(options))
    except (ImproperlyConfigured, CommandError) as error:
        sys.exit(f"thousand: {error}")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="thousand", description="A web portal for the card game Thousand.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("serve", help="run the portal")
    command.add_argument(
        "--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)"
    )
    command.add_argument(
        "--port", type=port, default=8000, help="the port to listen on (default: %(default)s)"
    )
    add_data_option(command)
    command.set_defaults(
        run=lambda options: load("runtime", options).serve(host=options.host, port=options.port)
    )

    command = commands.add_parser("worker", help="do the background work of a scaled-out portal")
    command.add_argument(
        "--queue", action="append", choices=["default", "bots"], help="may be repeated (default: both)"
    )
    command.add_argument("--concurrency", type=count, metavar="N", help="processes (default: one a core)")
    add_data_option(command)
    command.set_defaults(
        run=lambda options: load("workers", options).work(
            queues=options.queue, concurrency=options.concurrency
        )
    )

    command = commands.add_parser("beat", help="send the periodic tasks of a scaled-out portal")
    add_data_option(command)
    command.set_defaults(run=lambda options: load("workers", options).beat())

    command = commands.add_parser("backup", help="copy an embedded portal, running or not, into one file")
    command.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a new file or a folder (default: DIR/backups)"
    )
    add_data_option(command)
    command.set_defaults(run=lambda options: load("backups", options).back_up(options.file))

    command = commands.add_parser("restore", help="put a backup back, or load it into an empty PostgreSQL")
    command.add_argument("file", type=Path, metavar="FILE", help="made by thousand backup")
    add_data_option(command)
    command.set_defaults(run=lambda options: load("backups", options).restore(options.file))

    command = commands.add_parser("replay", help="replay game records and print their scores")
    command.add_argument("files", nargs="+", metavar="FILE", help="a record, or - for standard input")
    command.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    command.set_defaults(run=lambda options: replay(options.files, as_json=options.json))

    command = commands.add_parser("verify", help="check a finished game's shuffles")
    command.add_argument("file", metavar="RECORD", help="a table's record, or - for standard input")
    command.add_argument("--commitment", metavar="HEX", help="the commitment that you saw before the game")
    command.add_argument("--word", help="the word that you gave")
    command.set_defaults(
        run=lambda options: verify(options.file, commitment=options.commitment, word=options.word)
    )

    command = commands.add_parser("advise", help="print the computer's move for each line of standard input")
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

    command = commands.add_parser(
        "arena", help="play computer players and outside programs against each other"
    )
    arena.add_arguments(command)
    command.set_defaults(run=arena.arena)

    commands.add_parser("manage", help="run a Django management command")
    return parser


def add_data_option(command: argparse.ArgumentParser) -> None:
    command.add_argument("--data", type=Path, metavar="DIR", help="the data folder (default: $THOUSAND_DATA)")


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ValueError(text)
    return int(text)


def manage(arguments: Sequence[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS)
    if arguments and arguments[0] in ACCOUNT_MAKERS:
        load("first_use", argparse.Namespace(data=None)).make_database()
    execute_from_command_line(["thousand manage", *arguments])


def load(module: str, options: argparse.Namespace) -> ModuleType:
    """A module that imports models, and so must wait until Django is set up."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS)
    if options.data:
        os.environ["THOUSAND_DATA"] = str(options.data)
    django.setup()
    return import_module(f"portal.{module}")
