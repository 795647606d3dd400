from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.lobby import friends
from games.lobby.friends import Friend

register = template.Library()


@register.simple_tag
def people_to_invite(reader: User | AnonymousUser) -> list[Friend]:
    return friends.people_to_invite(reader) if reader.is_authenticated else []


@register.simple_tag
def friend_of(reader: User, player: User) -> Friend:
    return friends.friend_of(reader, player)
