"""Routes for those whom the caller follows."""

from __future__ import annotations

from django.shortcuts import get_object_or_404
from ninja import Router
from pydantic import BaseModel, Field

from accounts import friends
from accounts.models import User
from games.api.auth import Call
from games.api.errors import replies
from games.lobby.friends import Friend, followed_by

router = Router(tags=["friends"])


class Followed(BaseModel):
    name: str
    online: bool = Field(description="False too if they hide it from the caller.")
    playing: bool = Field(description="Whether they are at a table.")
    table: str | None = Field(description="Its id, if it is in the lobby or the caller sits at it.")

    @classmethod
    def of(cls, friend: Friend) -> Followed:
        name = friend.user.username
        return cls(name=name, online=friend.is_online, playing=friend.is_playing, table=friend.table_id)


class Following(BaseModel):
    name: str
    following: bool


@router.get("/friends", response=replies(list[Followed]))
def followed(request: Call) -> list[Followed]:
    """Those whom the caller follows, the online ones first."""
    return list(map(Followed.of, followed_by(request.auth)))


@router.post("/players/{name}/follow", response=replies(Following, 404, 409))
def follow(request: Call, name: str) -> Following:
    """Follow a player. Asking again changes nothing."""
    player = get_object_or_404(User.objects.shown_as(name))
    friends.follow(follower=request.auth, player=player)
    return Following(name=player.username, following=True)


@router.post("/players/{name}/unfollow", response=replies(Following, 404))
def unfollow(request: Call, name: str) -> Following:
    """Stop following a player. Asking again changes nothing."""
    player = get_object_or_404(User.objects.shown_as(name))
    friends.unfollow(follower=request.auth, player=player)
    return Following(name=player.username, following=False)
