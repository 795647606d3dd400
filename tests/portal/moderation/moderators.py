"""A moderator, who works through the pages."""

from django.contrib.auth.models import Permission

from tests.games.tables.tables import client_of, person


class Moderator:
    def __init__(self, name, **fields):
        self.user = person(name, **fields)
        self.user.user_permissions.add(Permission.objects.get(codename="moderate"))
        self.client = client_of(self.user)

    def get(self, path=""):
        return self.client.get(f"/moderation/{path}")

    def post(self, path, **data):
        return self.client.post(f"/moderation/{path}", {"reason": "As reported", **data})

    def sanction(self, player, action, term="day", **data):
        reply = self.post(f"players/{player.username}/", action=action, term=term, **data)
        player.refresh_from_db()
        return reply
