"""Reading the manual's Markdown."""

import re
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
DOCS = CHECKOUT / "docs"


def prose(path):
    """A page without its blocks of code."""
    return re.sub(r"^```.*?^```", "", path.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def section(page, heading):
    """The text under a second-level heading."""
    return prose(DOCS / page).split(f"\n## {heading}\n")[1].split("\n## ")[0]


def tables(text):
    """Each table's rows, without the header, as lists of cells."""
    return [
        [[cell.strip() for cell in row.strip("|").split("|")] for row in table.splitlines()[2:]]
        for table in re.findall(r"(?:^\|.*\n)+", text, flags=re.MULTILINE)
    ]


def rows(text):
    return [row for table in tables(text) for row in table]


def names(text):
    """Whatever is set as code."""
    return re.findall(r"`([^`]+)`", text)


def column(table, index):
    return [name for row in table for name in names(row[index])]
