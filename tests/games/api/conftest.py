import pytest

from tests.games.api.programs import Program


@pytest.fixture
def anna(db):
    return Program("anna")


@pytest.fixture
def boris(db):
    return Program("boris")


@pytest.fixture
def vera(db):
    return Program("vera")


@pytest.fixture
def table(anna, boris):
    """The path of a game for two that has just begun. Anna is on the hundred, so Boris is to bid."""
    path = anna.open_table("me", "open")
    boris.post(f"{path}/seat")
    return path
