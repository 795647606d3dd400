"""Runs inside a real portal, as `tests.staging` does."""

from accounts.models import User
from accounts.terms import FOR_GOOD
from portal.moderation.services import set_ban


def ban(name, moderator):
    player, author = User.objects.named(name).get(), User.objects.named(moderator).get()
    set_ban(moderator=author, player=player, until=FOR_GOOD, reason="Spam")
