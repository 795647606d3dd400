"""The `thousand` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from games.advise import advise
from games.bots import Level
from games.replay import replay

SETTINGS = "portal.settings"


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        if arguments and arguments[0] == "manage":
            manage(arguments[1:])
            return 0
        options = build_parser().parse_args(arguments)
        return int(options.run(options))
    except ImproperlyConfigured as error:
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
    command.add_argument("--data", type=Path, metavar="DIR", help="the data folder (default: $THOUSAND_DATA)")
    command.set_defaults(run=serve)

    command = commands.add_parser("replay", help="replay game records and print their scores")
    command.add_argument("files", nargs="+", metavar="FILE", help="a record, or - for standard input")
    command.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    command.set_defaults(run=lambda options: replay(options.files, as_json=options.json))

    command = commands.add_parser("advise", help="print the computer's move for each line of standard input")
    command.add_argument(
        "--level",
        choices=list(map(str, Level)),
        default=Level.MEDIUM,
        help="who plays (default: %(default)s)",
    )
    command.add_argument("--seed", type=int, default=0, metavar="N", help="varies the easy player's choices")
    command.set_defaults(run=lambda options: advise(level=Level(options.level), seed=options.seed))

    commands.add_parser("manage", help="run a Django management command")
    return parser


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ValueError(text)
    return int(text)


def manage(arguments: Sequence[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS)
    execute_from_command_line(["thousand manage", *arguments])


def serve(options: argparse.Namespace) -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS)
    if options.data:
        os.environ["THOUSAND_DATA"] = str(options.data)
    django.setup()
    # The runtime imports models, which must wait for the line above.
    return 0 if import_module("portal.runtime").serve(host=options.host, port=options.port) else 1
