"""The host's page, in both languages."""

import re
import shlex

from portal.cli import build_parser
from portal.installing.machine import Machine
from tests.docs.pages import DOCS, names


def commands(page):
    text = (DOCS / page).read_text("utf-8")
    before, recipe, after = re.split(r"```\w*\n", text)
    return recipe.splitlines(), [each for each in names(before + after) if each.startswith("sudo")]


def test_the_recipe_has_five_commands_and_the_russian_page_has_the_same():
    recipe, _later = commands("hosting.md")

    assert len(recipe) <= 5
    assert commands("hosting.ru.md") == commands("hosting.md")


def test_its_commands_exist_and_put_things_where_an_upgrade_looks():
    recipe, later = commands("hosting.md")
    ours = [shlex.split(each)[2:] for each in [recipe[-1], *later] if each.split()[1].endswith("thousand")]

    assert len([build_parser().parse_known_args(words) for words in ours]) == 6
    assert recipe[1].endswith(f" {Machine().source}")
    assert f" {Machine().versions}/" in recipe[2]
