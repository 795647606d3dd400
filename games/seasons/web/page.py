"""A club's page, as one member sees it. It takes the same queries however large the club is."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.friends import presence, visible_to
from accounts.models import Club, Membership, User
from games.lobby.club_tables import setup_of
from games.lobby.models import ClubSetup
from games.scorepad.models import Scorepad
from games.seasons.models import Game, Meeting, Season, Standing
from games.seasons.standings import standings_of
from games.tables.domain.purposes import Purpose
from games.tables.models import Table
from games.tables.models.listings import Listing
from games.tournaments.models import LIVE, Tournament

MOST_LISTED = 30
LEADERS_SHOWN = 10
PADS_SHOWN_FOR = timedelta(days=14)


@dataclass(frozen=True)
class ClubPage:
    own: Membership
    languages: Collection[str] = ()

    @property
    def club(self) -> Club:
        return self.own.club

    @cached_property
    def setup(self) -> ClubSetup:
        return setup_of(self.club, self.languages)

    @cached_property
    def meeting(self) -> Meeting | None:
        return Meeting.objects.filter(club=self.club).first()

    @cached_property
    def here(self) -> list[User]:
        members = [line.user for line in self.standings]
        seen = visible_to(self.own.user, presence.online_among([user.pk for user in members]))
        return [user for user in members if user.pk in seen]

    @cached_property
    def tables(self) -> list[tuple[Listing, bool]]:
        """Each with whether the reader sits at it. Those that wait for players come first."""
        live = Table.objects.live().filter(club=self.club, purpose=Purpose.ORDINARY).with_roster()
        tables = live.order_by("-status", F("paused_at").desc(nulls_first=True), "-created_at")[:MOST_LISTED]
        return [(Listing.of(each), each.seat_of(self.own.user_id) is not None) for each in tables]

    @cached_property
    def scorepads(self) -> QuerySet[Scorepad]:
        in_play = self.club.scorepads.filter(finished_at=None, changed_at__gt=timezone.now() - PADS_SHOWN_FOR)
        return in_play.prefetch_related("columns").order_by("-changed_at")[:MOST_LISTED]

    @cached_property
    def tournaments(self) -> QuerySet[Tournament]:
        live = Tournament.objects.filter(club=self.club, status__in=LIVE)
        return live.with_entrant_count().order_by("created_at")

    @cached_property
    def disputes(self) -> QuerySet[Game]:
        disputed = Game.objects.filter(season__club=self.club, verdict=Game.Verdict.DISPUTED)
        return disputed.select_related("season", "objector").order_by("pk")[:MOST_LISTED]

    @cached_property
    def season(self) -> Season:
        return self.club.seasons.get(is_over=False)

    @cached_property
    def standings(self) -> list[Standing]:
        return standings_of(self.season)

    @property
    def leaders(self) -> list[Standing]:
        """The top of the table, and the reader's own line."""
        lines = enumerate(self.standings)
        return [line for index, line in lines if index < LEADERS_SHOWN or line.user_id == self.own.user_id]

    @cached_property
    def last_podium(self) -> QuerySet[Standing]:
        podiums = Standing.objects.on_podium().select_related("user", "season")
        return podiums.filter(season__club=self.club, season__number=self.season.number - 1)
