import pytest

from tests.tables.tables import NAMES, person
from tests.tournaments.events import organiser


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
def gleb(people):
    return people[3]


@pytest.fixture
def olga(db):
    """She organises every event that the builders make."""
    return organiser()
