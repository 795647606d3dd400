"""A tournament's page. Everything is read on demand, so that finding no news costs little."""

from __future__ import annotations

import zlib
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto
from functools import cached_property

from django.contrib.auth.models import AnonymousUser
from django.core.paginator import Page, Paginator
from django.db.models import Count, Q, Sum
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext, pgettext

from accounts.models import Club, User
from games.engine import Conventions
from games.tournaments.models import Entry, Match, Notice, Status, Tournament
from games.tournaments.pages import bracket, crosstable
from games.tournaments.pages.banner import Call, call_to, new_terms_for, next_change
from games.tournaments.pages.cards import Card, matches_of
from games.wording.conventions import Setting, differences_of

ENTRANTS_A_PAGE = 50
TABLES_A_PAGE = 24
NOTICES_A_PAGE = 30


class Tab(StrEnum):
    STANDINGS = auto()
    TABLES = auto()
    BRACKET = auto()
    ABOUT = auto()
    LOG = auto()


@dataclass(frozen=True)
class TournamentPage:
    tournament: Tournament
    reader: User | AnonymousUser
    query: QueryDict
    origin: str
    read_at: datetime = field(default_factory=lambda: timezone.now())

    @cached_property
    def version(self) -> str:
        progress = [card.progress for card in self.cards_in_play]
        facts = self.tournament.revision, self.tournament.is_checking_in, self.call, progress
        return str(zlib.crc32(repr(facts).encode()))

    @cached_property
    def club(self) -> Club | None:
        """Only its members are told which it is."""
        club_id = self.tournament.club_id
        return Club.objects.of(self.reader.pk).filter(pk=club_id).first() if club_id else None

    @property
    def changes_at(self) -> datetime | None:
        """When time alone will next change the page."""
        return next_change(self.read_at, [self.tournament])

    @property
    def cards_in_play(self) -> list[Card]:
        return self.cards if self.tab == Tab.TABLES and self.tournament.status == Status.PLAYING else []

    @cached_property
    def tabs(self) -> dict[str, str]:
        tournament = self.tournament
        tabs: dict[str, str] = {
            Tab.STANDINGS: gettext("Standings") if tournament.scored_round else gettext("Entrants")
        }
        if tournament.round and tournament.is_knockout:
            tabs[Tab.BRACKET] = gettext("Bracket")
        if tournament.round:
            tabs[Tab.TABLES] = pgettext("tournament", "Tables")
        return tabs | {Tab.ABOUT: pgettext("tournament", "Rules"), Tab.LOG: pgettext("tournament", "Log")}

    @cached_property
    def tab(self) -> str:
        if (asked := self.query.get("tab", "")) in self.tabs:
            return asked
        if self.tournament.status == Status.PLAYING and (self.manages or not self.tournament.scored_round):
            return Tab.TABLES
        return Tab.BRACKET if Tab.BRACKET in self.tabs else Tab.STANDINGS

    @cached_property
    def manages(self) -> bool:
        return self.tournament.is_managed_by(self.reader)

    @cached_property
    def own(self) -> Entry | None:
        return self.tournament.entries.of(self.reader.pk).first()

    @cached_property
    def call(self) -> Call | None:
        return call_to(self.own) if self.own else None

    @property
    def may_join(self) -> bool:
        own = self.own
        is_welcome = own.has_withdrawn and not own.is_removed if own else not self.tournament.holds_off_fees
        return self.tournament.takes_entries and is_welcome

    @property
    def may_only_cancel(self) -> bool:
        """A moderator has no desk."""
        return (
            self.tournament.is_live and not self.manages and self.tournament.may_be_cancelled_by(self.reader)
        )

    @cached_property
    def new_terms(self) -> Notice | None:
        return new_terms_for([self.own]) if self.own else None

    @property
    def must_register(self) -> bool:
        return not self.tournament.takes_guests and (not self.reader.is_authenticated or self.reader.is_guest)

    @cached_property
    def turnout(self) -> dict[str, int]:
        counted = Q(is_removed=False)
        return self.tournament.entries.aggregate(
            entered=Count("pk", filter=counted),
            checked_in=Count("pk", filter=counted & Q(is_checked_in=True)),
            pot=Sum("paid", default=0),
        )

    @cached_property
    def progress(self) -> dict[str, int]:
        matches = self.tournament.matches.filter(round=self.tournament.round)
        return matches.aggregate(tables=Count("pk"), over=Count("pk", filter=Q(is_over=True)))

    @cached_property
    def podium(self) -> list[Entry]:
        return list(self.tournament.entries.on_podium().ranked())

    @cached_property
    def announcement(self) -> Notice | None:
        return self.tournament.notices.filter(kind=Notice.Kind.ANNOUNCEMENT).first()

    @cached_property
    def cancellation(self) -> Notice | None:
        return self.tournament.notices.filter(
            kind__in=[Notice.Kind.CANCELLATION, Notice.Kind.TOO_FEW]
        ).first()

    @cached_property
    def entrants(self) -> Page[Entry]:
        return Paginator(self.tournament.entries.ranked(), ENTRANTS_A_PAGE).get_page(self.query.get("page"))

    @cached_property
    def rows(self) -> list[crosstable.Row]:
        return crosstable.rows(self.tournament, self.entrants)

    @property
    def own_page_number(self) -> int | None:
        return (self.own.rank - 1) // ENTRANTS_A_PAGE + 1 if self.own and self.own.rank else None

    @property
    def rounds(self) -> range:
        return range(1, self.tournament.round + 1)

    @property
    def planned_rounds(self) -> range:
        return range(1, self.tournament.last_round + 1)

    @cached_property
    def round(self) -> int:
        return next(
            (each for each in self.rounds if str(each) == self.query.get("round")), self.tournament.round
        )

    @cached_property
    def matches(self) -> Page[Match]:
        matches = matches_of(self.tournament).filter(round=self.round)
        return Paginator(matches, TABLES_A_PAGE).get_page(self.query.get("page"))

    @cached_property
    def cards(self) -> list[Card]:
        return [Card.of(self.tournament, match) for match in self.matches]

    @cached_property
    def final(self) -> bracket.Branch:
        return bracket.final_of(self.tournament)

    @cached_property
    def notices(self) -> Page[Notice]:
        notices = self.tournament.notices.select_related("author", "entry__user", "match")
        return Paginator(notices, NOTICES_A_PAGE).get_page(self.query.get("page"))

    @property
    def conventions(self) -> list[Setting]:
        """The round's own number of deals takes the place of any limit that the preset had."""
        return differences_of(Conventions.from_dict(self.tournament.convention_values | {"deal_limit": 0}))
