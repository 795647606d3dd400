"""Every string has its Russian. They are collected here without gettext, which a machine may lack."""

import ast
import re

import polib
import pytest
from django.utils.translation.template import templatize

from portal.environment import ASSETS, PACKAGE

SOURCES = ["accounts", "games", "portal", "ratings", "templates"]
MARKER = re.compile(r"_|n?p?gettext(_lazy|_noop)?")
LITERAL = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
TEMPLATE_CALL = re.compile(rf"\b(_|n?p?gettext)\(({LITERAL})(?:, ({LITERAL}))?")
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]")


def key(marker, first, second=None):
    """A string's context and its English."""
    return (first, second) if "pgettext" in marker else (None, first)


def marked_in_python(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name(marker), [ast.Constant(str()), *_] as arguments) if MARKER.fullmatch(
                marker
            ):
                yield key(marker, *(getattr(each, "value", None) for each in arguments[:2]))


def marked_in_template(source):
    for marker, *literals in TEMPLATE_CALL.findall(templatize(source)):
        yield key(marker, *map(ast.literal_eval, filter(None, literals)))


def marked():
    readers = {".py": marked_in_python, ".html": marked_in_template, ".txt": marked_in_template}
    files = [path for name in SOURCES for path in (ASSETS / name).rglob("*") if path.suffix in readers]
    return {each for path in files for each in readers[path.suffix](path.read_text("utf-8"))}


@pytest.fixture(scope="module")
def russian():
    return polib.pofile(str(PACKAGE / "locale/ru/LC_MESSAGES/django.po")).translated_entries()


def test_every_string_has_a_translation_that_is_not_fuzzy(russian):
    wanted = marked()

    assert {(None, "Pass"), ("table", "In play")} <= wanted
    assert wanted - {(entry.msgctxt, entry.msgid) for entry in russian} == set(), "Run: make messages"


def test_no_translation_has_a_placeholder_that_its_english_lacks(russian):
    def placeholders(*texts):
        return set(PLACEHOLDER.findall(" ".join(texts)))

    assert [
        entry.msgid
        for entry in russian
        if placeholders(entry.msgstr, *entry.msgstr_plural.values())
        - placeholders(entry.msgid, entry.msgid_plural)
    ] == []
