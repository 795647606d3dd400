import pytest

from tests.portal.moderation.moderators import Moderator


@pytest.fixture
def mila(db):
    return Moderator("Mila")
