"""The engine as a library: what it needs, and that its manual is true."""

import ast
import doctest
import sys
from pathlib import Path

import games.engine
from games.engine import Reason, Record

ENGINE = Path(games.engine.__file__).parent
DOCS = Path(__file__).parents[3] / "docs"


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level != 1:
            yield "." * node.level + (node.module or "").partition(".")[0]


def test_the_engine_imports_only_itself_and_the_standard_library():
    packages = {name for path in ENGINE.glob("*.py") for name in imported_packages(path)}
    assert "dataclasses" in packages
    assert packages - sys.stdlib_module_names == set()


def test_the_examples_in_the_tour_run():
    text = (DOCS / "engine.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "engine.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 0
    assert failed == 0


def test_the_tour_lists_every_reason():
    text = (DOCS / "engine.md").read_text(encoding="utf-8")
    assert [reason for reason in Reason if f"`{reason}`" not in text] == []


def test_the_example_record_is_a_good_one():
    example = (DOCS / "records.md").read_text(encoding="utf-8").split("```json")[1].split("```")[0]
    assert Record.loads(example).game.scores == (-100, 50, 50)
