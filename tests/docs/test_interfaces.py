"""docs/interfaces.md promises nothing that the code lacks, and the code offers nothing that it omits."""

import re
from argparse import _SubParsersAction

import pytest
from django.core.management import get_commands, load_command_class
from django.urls import get_resolver, resolve
from prometheus_client import generate_latest

from games import engine
from games.api.v1 import api
from portal.cli import build_parser
from portal.routing import CONSUMERS
from tests.docs.pages import CHECKOUT, column, names, rows, section, tables

OUR_PACKAGES = {"accounts", "games", "portal", "ratings"}


def promised(heading):
    return section("interfaces.md", heading)


def source_of(*folders, suffix="py"):
    files = (path for folder in folders for path in (CHECKOUT / folder).rglob(f"*.{suffix}"))
    return "".join(path.read_text("utf-8") for path in files)


def test_the_engines_exports():
    assert sorted(column(rows(promised("The engine")), 0)) == sorted(engine.__all__)


def test_the_engines_attributes():
    errors = [engine.IllegalMove(engine.Refusal.NO_DEAL), engine.InvalidRecord("")]
    # The attributes of these are set on each value, and not on the class.
    samples = {type(each).__name__: each for each in [*errors, engine.Marriage.HEARTS]}

    assert [
        f"{export}.{attribute}"
        for exports, attributes in rows(promised("The engine"))
        for export in names(exports)
        for attribute in names(attributes)
        if not hasattr(samples.get(export, getattr(engine, export)), attribute)
    ] == []


def flags_of(parser):
    return {flag for action in parser._actions for flag in action.option_strings} - {"-h", "--help"}


def commands():
    """Each command with its flags, but for those that Django gives it."""
    parser = build_parser()
    yield "thousand", flags_of(parser)
    [subcommands] = [action for action in parser._actions if isinstance(action, _SubParsersAction)]
    for name, subparser in subcommands.choices.items():
        yield f"thousand {name}", flags_of(subparser)
    for name, app in get_commands().items():
        if app.partition(".")[0] in OUR_PACKAGES:
            command = load_command_class(app, name)
            base = type(command).__base__()
            own, inherited = (flags_of(each.create_parser("", name)) for each in (command, base))
            yield f"thousand manage {name}", own - inherited


def test_the_commands_and_their_flags():
    listed = {
        re.sub(r" \[?[A-Z].*", "", names(command)[0]): set(names(flags))
        for command, flags, _link in rows(promised("Commands"))
    }

    assert listed == dict(commands())


def test_the_settings_are_all_listed_and_explained():
    ours = set(re.findall(r'"(THOUSAND_\w+|[A-Z]+_URL)"', source_of(*OUR_PACKAGES)))

    assert set(column(rows(promised("Settings")), 1)) == ours
    assert set(column(rows(section("operation.md", "Settings")), 0)) == ours


def test_promised_addresses_have_a_route():
    pages, contents, _private = tables(promised("Routes"))

    for address in column(pages, 1) + column(contents, 0):
        match = resolve(address.replace("ID", "a1b2c3d4e5f6"))
        # The API answers every address under it, if only with a 404.
        assert not match.route.endswith("v1/"), address


def routes(resolver, prefix="/"):
    for each in resolver.url_patterns:
        route = prefix + str(each.pattern).strip("^$")
        yield from routes(each, route) if hasattr(each, "url_patterns") else [route]


def test_every_route_is_promised_or_called_private():
    pages, contents, private = tables(promised("Routes"))
    sockets = [f"/{pattern.strip('^$')}" for pattern in CONSUMERS]
    undecided = {*routes(get_resolver()), *sockets} - {*column(pages, 1), *column(contents, 0)}

    assert [route for route in undecided if not route.startswith(("/api/v1/", *column(private, 0)))] == []


def test_the_api_operations():
    def spelled(path):
        return re.sub(r"{\w+_id}", "ID", path.removeprefix("/api/v1")).replace("{name}", "NAME")

    paths = api.get_openapi_schema()["paths"]

    assert sorted(column(rows(promised("The API")), 1)) == sorted(
        f"{method.upper()} {spelled(path)}" for path, methods in paths.items() for method in methods
    )


def test_the_apis_error_codes():
    codes = re.findall(r'Problem\(\s*\d+,\s*"(\w+)"', source_of("games/api"))
    told = source_of("templates/api", suffix="html").partition('<section id="errors">')[2]

    assert set(re.findall(r"<code>(\w+)</code>", told.partition("</section>")[0])) == set(codes)


@pytest.mark.parametrize("selector", column(rows(promised("Page elements")), 0))
def test_the_page_elements(selector):
    markup = source_of("templates", suffix="html")
    wanted = [f'id="{name}"' for name in re.findall(r"#([\w-]+)", selector)]
    wanted += [f'{name}="{value}' for name, value in re.findall(r"\[([\w-]+)=([a-z]*)", selector)]

    assert wanted
    assert [text for text in wanted if text not in markup] == []


def test_the_metrics():
    _health, metrics = tables(section("operation.md", "Health and metrics"))
    resolve("/metrics")  # which imports the modules that register them
    offered = re.findall(r"# TYPE (thousand_\w+)", generate_latest().decode())

    assert {name.partition("{")[0] for name in column(metrics, 0)} == {
        name for name in offered if not name.endswith("_created")
    }
