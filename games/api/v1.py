"""Version 1 of the API, put together from its routers."""

from django.http import Http404
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from games.api import errors
from games.api.auth import PersonalToken
from games.api.bodies import BodyParser

api = NinjaAPI(
    title="Thousand",
    version="1",
    description="Play Thousand from a program. Make a token at /accounts/tokens/, and see /help/api/.",
    urls_namespace="api",
    # Ninja's docs pages load their scripts from another host.
    docs_url=None,
    auth=PersonalToken(),
    parser=BodyParser(),
)
# Ninja has handlers of its own for the last three.
for kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(kind, errors.answer)

api.add_router("", "games.api.players.router")
api.add_router("", "games.api.preferences.router")
api.add_router("", "games.api.lobby.router")
api.add_router("", "games.api.play.router")
api.add_router("", "games.api.daily.router")
api.add_router("", "games.api.tournaments.router")
api.add_router("", "games.api.clubs.router")
api.add_router("", "games.api.friends.router")
api.add_router("", "games.api.notifications.router")
api.add_router("", "games.api.scorepads.router")
