"""Every string has its translation in every language. They are collected here without gettext."""

import ast
import re
from functools import cache
from gettext import c2py

import polib
import pytest
from django.utils.translation import to_locale
from django.utils.translation.template import templatize

from core.languages import other_languages
from portal.environment import ASSETS, PACKAGE

SOURCES = ["accounts", "core", "games", "portal", "ratings", "templates"]
MARKER = re.compile(r"_|n?p?gettext(_lazy|_noop)?")
LITERAL = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
TEMPLATE_CALL = re.compile(rf"\b(_|n?p?gettext)\(({LITERAL})(?:, ({LITERAL}))?")
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sdr]|\{\w*\}|</?\w+")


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


@cache
def marked():
    readers = {".py": marked_in_python, ".html": marked_in_template, ".txt": marked_in_template}
    files = [path for name in SOURCES for path in (ASSETS / name).rglob("*") if path.suffix in readers]
    keys = {each for path in files for each in readers[path.suffix](path.read_text("utf-8"))}
    return {(context, text) for context, text in keys if text is not None}


@pytest.fixture(scope="module", params=other_languages())
def catalogue(request):
    return polib.pofile(str(PACKAGE / "locale" / to_locale(request.param) / "LC_MESSAGES/django.po"))


def test_every_string_has_a_translation_that_is_not_fuzzy(catalogue):
    translated = {(entry.msgctxt, entry.msgid) for entry in catalogue.translated_entries()}

    assert {(None, "Pass"), ("table", "In play")} <= marked()
    assert marked() - translated == set(), "Run: make messages"
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_every_plural_has_the_forms_of_its_language(catalogue):
    count, rule = re.match(r"nplurals=(\d); *plural=([^;]+)", catalogue.metadata["Plural-Forms"]).groups()
    forms = set(range(int(count)))

    assert set(map(c2py(rule), range(200))) <= forms
    assert [each.msgid for each in catalogue if each.msgid_plural and set(each.msgstr_plural) != forms] == []


def test_every_translation_has_the_placeholders_and_tags_of_its_english(catalogue):
    def placeholders(text):
        return set(PLACEHOLDER.findall(text.replace("%%", "")))

    def is_right(entry):
        if not entry.msgid_plural:
            return placeholders(entry.msgstr) == placeholders(entry.msgid)
        # A form may leave out the number, as English does in "a minute".
        one, many = placeholders(entry.msgid), placeholders(entry.msgid_plural)
        forms = [placeholders(form) for form in entry.msgstr_plural.values()]
        return all(form <= one | many and len(many - form) <= 1 for form in forms) and many in forms

    assert [entry.msgid for entry in catalogue if not is_right(entry)] == []


def test_no_formatted_translation_has_a_stray_percent_sign(catalogue):
    formatted = [entry for entry in catalogue if "python-format" in entry.flags]
    texts = [text for entry in formatted for text in (entry.msgstr, *entry.msgstr_plural.values())]

    assert [text for text in texts if "%" in re.sub(r"%%|%(\(\w+\))?[.\d]*[sdrf]", "", text)] == []
