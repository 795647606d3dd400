"""Whatever the manual points to is there."""

import re

import pytest

from tests.docs.pages import CHECKOUT, DOCS, names, prose

PAGES = [CHECKOUT / "README.md", *sorted(DOCS.glob("*.md"))]
FOLDERS = [
    "accounts",
    "core",
    "deploy",
    "games",
    "portal",
    "ratings",
    "static",
    "templates",
    "tests",
    "tools",
]
FILE = re.compile(r"[\w.][\w./-]*\.(py|html|css|js|po|toml|lock|conf|yaml|txt)|(\w+/)+[\w-]+\.\w+")
FOLDER = re.compile(rf"({'|'.join(FOLDERS)})/[\w/]*")
# The reader makes these.
NOT_OURS = {"play.py"}

# Not called "page", which is a fixture of Playwright's.
each_page = pytest.mark.parametrize("source", PAGES, ids=lambda source: str(source.relative_to(CHECKOUT)))


def links(source):
    """The file and the anchor of each link within the repository."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(source)):
        file, _mark, anchor = target.partition("#")
        yield (source.parent / file).resolve() if file else source, anchor


def anchors(source):
    headings = re.findall(r"^#+ (.*)", prose(source), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.fixture(scope="module")
def paths():
    found = [*CHECKOUT.glob("*"), *(path for name in FOLDERS for path in (CHECKOUT / name).rglob("*"))]
    return [path.as_posix() for path in found]


@each_page
def test_links_lead_to_a_file_and_a_heading(source):
    assert [
        (file, anchor)
        for file, anchor in links(source)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ] == []


@each_page
def test_named_files_exist(source, paths):
    named = {name for name in names(prose(source)) if FILE.fullmatch(name) or FOLDER.fullmatch(name)}

    assert [
        name for name in named - NOT_OURS if not any(path.endswith(f"/{name.rstrip('/')}") for path in paths)
    ] == []


@each_page
def test_make_targets_and_modules_to_run_exist(source):
    text = source.read_text("utf-8")
    targets = re.findall(r"^([\w-]+):", (CHECKOUT / "Makefile").read_text(), flags=re.MULTILINE)
    called = re.findall(r"(?:`|^|=\S+ )make ([\w-]+)(?=`|$|  | [A-Z]+=)", text, flags=re.MULTILINE)
    modules = [CHECKOUT / name.replace(".", "/") for name in re.findall(r"-m (tests[\w.]*\w)", text)]

    assert set(called) - set(targets) == set()
    assert [path for path in modules if not (path.is_dir() or path.with_suffix(".py").exists())] == []


@pytest.mark.parametrize("index", [CHECKOUT / "README.md", DOCS / "README.md"], ids=["README", "index"])
def test_every_page_is_listed(index):
    assert set(DOCS.glob("*.md")) - {file for file, _anchor in links(index)} - {index} == set()


def test_pages_that_the_code_names_exist():
    files = [path for name in FOLDERS for path in (CHECKOUT / name).rglob("*.py")]
    named = {name for path in files for name in re.findall(r"docs/([\w-]+\.md)", path.read_text("utf-8"))}

    assert "engine.md" in named
    assert named - {source.name for source in PAGES} == set()
