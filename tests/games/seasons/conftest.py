import pytest

from tests.games.seasons.builders import club_of


@pytest.fixture
def club(trio):
    """Anna owns it, and Boris and Vera are members. Gleb is a stranger."""
    return club_of(*trio)
