import pytest

from tests.tournaments.events import organiser


@pytest.fixture
def olga(db):
    """She organises every event that the builders make."""
    return organiser()
