"""Routes for the caller's preferences."""

from typing import Annotated

from ninja import Router
from pydantic import BaseModel, ConfigDict, Field

from accounts import models
from accounts.models.preferences import Cloth, HandOrder, Speed
from accounts.preferences.services import change_preferences
from games.api.auth import Call
from games.api.bodies import Body
from games.api.errors import replies

router = Router(tags=["players"])


class Preferences(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    speed: Annotated[Speed, Field(strict=False)] = Speed.NORMAL
    plays_forced_cards: bool | None = Field(None, description="Null: only when alone with computers.")
    sound: bool = True
    tap_twice: bool = False
    mute: bool = False
    hand_order: Annotated[HandOrder, Field(strict=False)] = HandOrder.LOW_FIRST
    trumps_first: bool = False
    large_cards: bool = False
    four_colours: bool = False
    cloth: Annotated[Cloth, Field(strict=False)] = Cloth.GREEN


class PreferenceChanges(Body, Preferences):
    """What is left out stays as it is."""


@router.get("/me/preferences", response=replies(Preferences))
def preferences(request: Call) -> Preferences:
    """How the caller likes to play."""
    return Preferences.model_validate(models.Preferences.objects.of(request.auth))


@router.post("/me/preferences", response=replies(Preferences, 422))
def change(request: Call, changes: PreferenceChanges) -> Preferences:
    """Change the preferences that the body names, and get them all."""
    stored = change_preferences(user=request.auth, **changes.model_dump(exclude_unset=True))
    return Preferences.model_validate(stored)
