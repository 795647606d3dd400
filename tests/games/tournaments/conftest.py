from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.games.tournaments.builders import organiser
from tests.portal.moderation.moderators import Moderator


class Clock:
    def __init__(self):
        self.now = datetime.now(UTC)

    def tick(self, **delta):
        self.now += timedelta(**delta)


@pytest.fixture
def clock(monkeypatch):
    """Time stands still, until a test moves it."""
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def olga(db):
    """She organises every tournament that the builders make."""
    return organiser()


@pytest.fixture
def mila(db):
    return Moderator("Mila")
