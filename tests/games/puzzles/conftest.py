import pytest

from tests.games.puzzles.puzzles import BID, GIVE, LEAD, stocked


@pytest.fixture
def lead(db):
    """It is rated 1500, and is stored with an easy bid and a hard give."""
    return stocked(LEAD, BID, GIVE)[0]
