"""What a person's pages show of their notifications: the strip on every page, and the list."""

from __future__ import annotations

import zlib
from datetime import datetime
from typing import NamedTuple

from django.urls import reverse

from accounts.models import Notification

MOST_IN_STRIP = 2
MOST_IN_LIST = 50
AWAITING_ANSWER = {Notification.Kind.INVITED, Notification.Kind.STARTED}


class Shown(NamedTuple):
    notifications: list[Notification]
    is_list: bool = False
    # How many more are calling.
    more: int = 0
    # The ids of those that call the reader to this very page.
    here: tuple[int, ...] = ()

    @classmethod
    def at(cls, path: str, user_id: int) -> Shown:
        """The strip never points to where its reader already is, nor repeats a tournament's banner."""
        own = Notification.objects.filter(user=user_id).newest_first()
        if path == reverse("notifications:list"):
            # A slow game has dozens of turns, which are of no interest once played.
            listed = own.exclude(kind=Notification.Kind.TURN, is_read=True)
            return cls(list(listed[:MOST_IN_LIST]), is_list=True)
        unread = list(own.calling()[:MOST_IN_LIST])
        calling = [each for each in unread if each.path != path and not each.facts.get("is_in_banner")]
        calling.sort(key=lambda each: each.kind not in AWAITING_ANSWER)
        here = tuple(each.pk for each in unread if each.path == path)
        return cls(calling[:MOST_IN_STRIP], more=len(calling[MOST_IN_STRIP:]), here=here)

    @property
    def has_unread(self) -> bool:
        return any(each.is_calling for each in self.notifications)

    @property
    def changes_at(self) -> datetime | None:
        return min((each.until for each in self.notifications if each.holds), default=None)

    @property
    def version(self) -> str:
        states = [(each.pk, each.is_read, each.holds) for each in self.notifications]
        return str(zlib.crc32(repr((states, self.more)).encode()))
