"""Notifying entrants, wherever they are."""

from collections.abc import Collection, Sequence

from django.urls import reverse

from accounts.models import Notification
from accounts.notifications import Call, Kind, TournamentNews, notify_all, notify_each
from accounts.notifications.services import settle_these
from games.tables.models import Seat
from games.tournaments.models import Tournament

# On the portal's pages the tournament's own banner says these.
IN_BANNER = {TournamentNews.NEW_TERMS, TournamentNews.CHECK_IN, TournamentNews.ANNOUNCEMENT}


def tell(
    tournament: Tournament,
    news: TournamentNews,
    *,
    user_ids: Collection[int] | None = None,
    but_for: int | None = None,
) -> None:
    """Tell all who are still entered, by default. Every change has a revision, so each is told once."""
    if user_ids is None:
        entries = tournament.entries.people().filter(has_withdrawn=False, is_removed=False)
        user_ids = list(entries.values_list("user", flat=True))
    if news in (TournamentNews.CALLED_OFF, TournamentNews.FINISHED):
        _settle_news(tournament)
    is_reminder = news is TournamentNews.CHECK_IN
    occasion = f"{tournament.starts_at:%Y%m%d%H%M}" if is_reminder else tournament.revision
    notify_all(
        Kind.TOURNAMENT,
        user_ids=[user_id for user_id in user_ids if user_id != but_for],
        key=f"{tournament.pk}:{news}:{occasion}",
        path=tournament.get_absolute_url(),
        facts={"tournament": tournament.name, "news": news, "is_in_banner": news in IN_BANNER},
        until=tournament.due_at if is_reminder else None,
    )


def remind_to_check_in(tournament: Tournament) -> None:
    if tournament.is_checking_in:
        awaited = tournament.entries.people().playing().filter(is_checked_in=False)
        tell(tournament, TournamentNews.CHECK_IN, user_ids=list(awaited.values_list("user", flat=True)))


def call_to_tables(tournament: Tournament, table_ids: Sequence[str]) -> None:
    if tournament.round == 1:
        _settle_news(tournament)
    facts = {
        "tournament": tournament.name,
        "round": tournament.round,
        "is_final": tournament.is_final(tournament.round),
        "is_in_banner": True,
    }
    seats = Seat.objects.filter(table__in=table_ids, user__isnull=False, left_at=None)
    calls = {
        user_id: Call(
            key=table_id, path=reverse("tables:table", args=[table_id]), table_key=table_id, facts=facts
        )
        for table_id, user_id in seats.values_list("table", "user")
    }
    notify_each(Kind.ROUND, calls)


def _settle_news(tournament: Tournament) -> None:
    settle_these(Notification.objects.filter(table_key="", path=tournament.get_absolute_url()))
