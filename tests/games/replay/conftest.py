import pytest

from tests.games.tables.tables import finish


@pytest.fixture
def finished(table):
    """Six deals of 27 or 28 moves, but for the last. Anna wins from the barrel."""
    return finish(table)
