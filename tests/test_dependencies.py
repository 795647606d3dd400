"""pyproject.toml names every package that is imported, so that none arrives only by another's favour."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

CHECKOUT = Path(__file__).parents[1]
SETTINGS = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))
PRODUCT = SETTINGS["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
NEEDED, EXTRAS = SETTINGS["project"]["dependencies"], SETTINGS["project"]["optional-dependencies"]


def imported_by(folders):
    for path in (path for folder in folders for path in (CHECKOUT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


@pytest.mark.parametrize(
    ("folders", "requirements"),
    [(PRODUCT, NEEDED), (["tests", "tools"], NEEDED + [each for extra in EXTRAS.values() for each in extra])],
    ids=["product", "development"],
)
def test_every_imported_package_is_declared(folders, requirements):
    declared = {canonicalize_name(Requirement(each).name) for each in requirements}
    packages = set(imported_by(folders)) - {*sys.stdlib_module_names, *PRODUCT, *folders}
    providers = packages_distributions()
    sources = {name: map(canonicalize_name, providers.get(name, [name])) for name in packages}

    assert "django" in packages
    assert [name for name in packages if declared.isdisjoint(sources[name])] == []
