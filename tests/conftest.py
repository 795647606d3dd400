import asyncio
import gc

import pytest
from channels.layers import get_channel_layer
from django.core.cache import cache
from django.utils import translation
from hypothesis import settings

from games.tables.models import Preset
from tests.games.tables.tables import NAMES, person, table_of
from tests.sockets import Socket

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """By default the collector goes through every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def fresh_limits_and_language():
    cache.clear()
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
