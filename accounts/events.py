"""What happens to accounts. `portal/wiring.py` says who hears of it."""

from dataclasses import dataclass

from accounts.models import Club, Preferences, User


@dataclass(frozen=True)
class PlayerBlocked:
    owner: User
    blocked: User


@dataclass(frozen=True)
class GuestRenamed:
    guest: User


@dataclass(frozen=True)
class PreferencesChanged:
    preferences: Preferences


@dataclass(frozen=True)
class ClubFounded:
    club: Club


@dataclass(frozen=True)
class ClubChanged:
    """Something that its page shows."""

    club_id: str
