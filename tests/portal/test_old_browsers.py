"""The pages use nothing that the oldest browsers in docs/playing.md lack."""

import re

import pytest

from portal.environment import ASSETS

GUARDED = re.compile(r"@supports selector\(:has\(\*\)\) \{.*?\n\}", re.DOTALL)
TOO_NEW = {
    "the Popover API": r"\bpopover(target|-open|[ =>])|(show|hide|toggle)Popover",
    ":has() outside @supports": r":has\(",
    "nested rules": r"\n\s+&[ .:\[]",
    "colour functions": r"\b(color-mix|light-dark)\(",
    "newer rules": r"@(scope|starting-style)\b|\bsubgrid\b",
    "ARIA properties": r"\.aria[A-Z]",
    "newer scripts": r"checkVisibility|\.groupBy\(|withResolvers|URL\.(canParse|parse)\b|\(\?<[=!]|importmap",
}


@pytest.mark.parametrize("feature", TOO_NEW)
def test_no_page_needs(feature):
    sources = [
        path
        for folder in ("static", "templates")
        for path in (ASSETS / folder).rglob("*")
        if path.suffix in (".css", ".js", ".html")
    ]

    assert len(sources) > 100
    assert [
        path.name for path in sources if re.search(TOO_NEW[feature], GUARDED.sub("", path.read_text("utf-8")))
    ] == []
