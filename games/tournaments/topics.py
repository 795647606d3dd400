"""The topics of a tournament's page, and of the banner over every page of an entrant."""

from collections.abc import Collection, Iterable

from channels.db import database_sync_to_async
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string

from accounts.models import User
from core.events import after_commit
from core.realtime import groups
from core.realtime.partials import PartialTopic
from core.realtime.topics import Message
from games.tables.domain.events import TableEvent
from games.tournaments.events import TournamentChanged
from games.tournaments.links import tournament_id_of
from games.tournaments.models import Tournament
from games.tournaments.pages.banner import Banner
from games.tournaments.pages.tournament import TournamentPage


@after_commit
def tournament_changed(event: TournamentChanged) -> None:
    groups.send(_group(event.tournament.pk), type="tournament.changed")
    entrants = event.tournament.entries.people().values_list("user", flat=True)
    _tell_banners(entrants if event.concerns is None else event.concerns)


def table_progressed(event: TableEvent) -> None:
    table = event.table

    def tell(tournament_id: str) -> None:
        groups.send(_group(tournament_id), type="match.progressed", table_id=table.id)
        _tell_banners(seat.user_id for seat in table.seats if seat.left_at or not table.is_live)

    if tournament_id := tournament_id_of(table):
        transaction.on_commit(lambda: tell(tournament_id), robust=True)


def _group(tournament_id: str) -> str:
    return f"tournament.{tournament_id}"


def _tell_banners(user_ids: Iterable[int | None]) -> None:
    for user_id in filter(None, user_ids):
        groups.send(groups.person_group(user_id), type="banner.changed")


class BannerTopic(PartialTopic):
    """It is about the path of its page, and hears through its reader's own group."""

    shown: str | None = None

    async def banner_changed(self, message: Message) -> None:
        self.show_soon()

    def render(self) -> str:
        banner = Banner.of(self.page.user_id, self.about)
        self.changes_at, version = (banner.changes_at, banner.version) if banner else (None, "")
        if version == self.shown:
            return ""
        self.shown = version
        return render_to_string("tournaments/banner.html#calls", {"banner": banner})


class TournamentTopic(PartialTopic):
    """It is about ID?QUERY, as in the page's address."""

    shown = ""
    revision = -1
    table_ids: Collection[str] = ()

    async def open(self) -> bool:
        tournament_id, _mark, self.query = self.about.partition("?")
        if not tournament_id.isalnum():
            return False
        self.groups, self.found = (_group(tournament_id),), Tournament.objects.filter(pk=tournament_id)
        return await database_sync_to_async(lambda: self.found.open_to(self.reader()).exists())()

    def reader(self) -> User | AnonymousUser:
        return User.objects.filter(pk=self.page.user_id or 0).first() or AnonymousUser()

    async def is_behind(self) -> bool:
        return await database_sync_to_async(self.found.exclude(revision=self.revision).exists)()

    async def tournament_changed(self, message: Message) -> None:
        self.show_soon()

    async def match_progressed(self, message: Message) -> None:
        if message["table_id"] in self.table_ids:
            self.show_soon()

    def render(self) -> str:
        reader = self.reader()
        if (tournament := self.found.open_to(reader).first()) is None:
            return ""
        # The pager's links are made from a request's query.
        request = HttpRequest()
        request.GET = QueryDict(self.query)
        view = TournamentPage(tournament, reader, request.GET, self.page.origin)
        self.table_ids = [card.match.table_id for card in view.cards_in_play]
        self.changes_at = view.changes_at
        if view.version == self.shown:
            return ""
        context = {"tournament": tournament, "view": view}
        html = render_to_string("tournaments/tournament.html#live", context, request)
        self.shown, self.revision = view.version, tournament.revision
        return html
