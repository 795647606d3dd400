import asyncio
import gc

import pytest
from channels.layers import get_channel_layer
from django.core.cache import cache
from django.db import connection
from django.utils import translation
from hypothesis import settings

from accounts.models import site
from games.tables.models import Preset
from tests.extent import IS_FULL, extent
from tests.games.tables.tables import NAMES, person, table_of
from tests.server import run_folder
from tests.sockets import Socket

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "postgres: about locks, races or SQL, so run on PostgreSQL too")
    config.addinivalue_line("markers", "row_locks: run on PostgreSQL alone, since SQLite has none")
    config.addinivalue_line("markers", "long: takes many seconds at any size, so only a full run has it")
    # Before xdist starts its workers, so that they share it.
    run_folder()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    elsewhere = {*extent(usual=["long"], full=[]), *(["row_locks"] if connection.vendor == "sqlite" else [])}
    items[:] = [item for item in items if not any(map(item.get_closest_marker, elsewhere))]
    for item in items:
        if depends_on_the_database(item):
            item.add_marker(pytest.mark.postgres)


def depends_on_the_database(item):
    """A race or a lock needs real commits, though a socket's are not the point. Models are SQL."""
    if IS_FULL:
        return item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames)
    marker = item.get_closest_marker("django_db")
    if "transactional_db" in item.fixturenames or (marker and marker.kwargs.get("transaction")):
        return "connect" not in item.fixturenames
    return item.path.parent.name == "models" or item.path.stem in ("test_models", "test_migrations")


def pytest_collection_finish():
    """By default the collector goes through every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def fresh_limits_and_language():
    cache.clear()
    # So that a page needs no database, and no count of queries depends on which page came first.
    cache.set(site.CACHE_KEY, site.SiteSettings(), None)
    with translation.override("en"):
        yield


@pytest.fixture
def people(db):
    """Anna, Boris, Вера and Gleb."""
    return [person(name) for name in NAMES]


@pytest.fixture
def trio(people):
    return people[:3]


@pytest.fixture
def anna(people):
    return people[0]


@pytest.fixture
def boris(people):
    return people[1]


@pytest.fixture
def vera(people):
    return people[2]


@pytest.fixture
def gleb(people):
    return people[3]


@pytest.fixture
def guest(db):
    return person("guest-1234", is_guest=True)


@pytest.fixture
def table(people):
    """Anna, Boris and Vera at the first auction, with Boris on turn and a clock of 30+120. Gleb is free."""
    return table_of(people[:3])


@pytest.fixture
def public_table(people):
    """As `table`, but in the lobby, and so not a friendly one."""
    return table_of(people[:3], is_public=True)


@pytest.fixture
def classic(db):
    return Preset.objects.get(name="Classic")


@pytest.fixture
def connect(transactional_db):
    """Opens a socket to a table or a path."""
    opened = []
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:

        def open_socket(to, user=None, *, query="", revision="", **headers):
            path = to if isinstance(to, str) else f"/ws/?table={to.pk}:{revision}"
            opened.append(Socket(runner, f"{path}&{query}" if query else path, user, **headers))
            return opened[-1]

        yield open_socket
        for socket in opened:
            socket.close()
        runner.run(get_channel_layer().flush())
