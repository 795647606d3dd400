"""The topic of a club's page."""

import time

from channels.db import database_sync_to_async
from django.db import transaction
from django.template.loader import render_to_string

from accounts import clubs
from accounts.events import ClubChanged
from accounts.models import Membership
from core.realtime import groups
from core.realtime.partials import PartialTopic
from core.realtime.topics import Message
from games.seasons.web.page import ClubPage
from games.tables.domain.events import TableEvent
from games.tournaments.events import TournamentChanged

# Nothing tells of a member who has gone.
CATCH_UP_SECONDS = 60


def club_changed(event: ClubChanged) -> None:
    refresh(event.club_id)


def club_table_changed(event: TableEvent) -> None:
    if not event.table.owner_path:
        refresh(event.table.club_id)


def club_tournament_changed(event: TournamentChanged) -> None:
    refresh(event.tournament.club_id)


def refresh(club_id: str | None) -> None:
    if club_id:
        transaction.on_commit(lambda: groups.send(_group(club_id), type="club.changed"), robust=True)


def _group(club_id: str) -> str:
    return f"club.{club_id}"


class ClubTopic(PartialTopic):
    """It is about the club's id. Membership is checked at every push."""

    shown = ""
    rendered_at = 0.0

    async def open(self) -> bool:
        if not (self.about.isalnum() and self.about.isascii()):
            return False
        self.groups = (_group(self.about),)
        return await database_sync_to_async(clubs.is_member)(self.page.user_id, self.about)

    async def is_behind(self) -> bool:
        return time.monotonic() - self.rendered_at > CATCH_UP_SECONDS

    async def club_changed(self, message: Message) -> None:
        self.show_soon()

    def render(self) -> str:
        self.rendered_at = time.monotonic()
        try:
            page = ClubPage(clubs.membership_of(self.page.user_id, self.about), [self.page.language])
        except Membership.DoesNotExist:
            html = render_to_string("clubs/club.html#gone")
        else:
            html = render_to_string(
                "clubs/club.html#live", {"page": page, "club": page.club, "own": page.own}
            )
        if html == self.shown:
            return ""
        self.shown = html
        return html
