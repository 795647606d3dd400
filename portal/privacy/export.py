"""All that the portal keeps about a person, as JSON. It holds no card, no secret and nobody else's words."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import F

from accounts.models import Account, ContactSettings, Entry, Preferences, User
from games.lobby.models import Seeker, Standby
from games.puzzles.models import Solver
from games.seasons.models import Game
from games.tables.models import ChatLine, Table
from games.tournaments.models import Notice, Tournament
from ratings.models import STATISTICS

ACCOUNT = [
    "username",
    "email",
    "is_guest",
    "date_joined",
    "last_login",
    "language",
    "time_zone",
    "muted_until",
    "banned_until",
]


def data_of(user: User) -> dict[str, Any]:
    lists = {
        "emails": EmailAddress.objects.filter(user=user).values("email", "verified"),
        "tokens": user.tokens.values("name", "created_at", "used_on"),
        "ratings": user.careers.values(
            "pool", "mu", "sigma", "rated_games", "games", "wins", "points", *STATISTICS
        ),
        "seats": user.seats.values(
            "table", "index", "word", "left_at", status=F("table__status"), created_at=F("table__created_at")
        ),
        "invitations": user.invitations.values("table", "invited_until"),
        "results": user.results.values(
            "place",
            "score",
            "points",
            "rating",
            "rating_change",
            *STATISTICS,
            left=F("has_left"),
            table=F("game__key"),
            pool=F("game__pool"),
            finished_at=F("game__finished_at"),
        ),
        "chat": ChatLine.objects.filter(author=user).values("table", "at", "text", "phrase"),
        "tables_hosted": Table.objects.filter(host=user).values("id", "created_at"),
        "dailies": user.daily_attempts.values("day", "table", "is_ranked", "score"),
        "puzzle_rating": Solver.objects.filter(user=user).values("rating", "deviation", "answered", "solved"),
        "puzzle_answers": user.puzzle_answers.values("problem", "is_right", "rating_change", "at"),
        "mistakes": user.mistakes.values("key", "answers_needed", "due_at"),
        "quick_match": Seeker.objects.filter(user=user).values("since", name=F("preset__name")),
        "setups": user.setups.values("company", "changes", "seats", "clock", "is_rated", "preset__name"),
        "saved_rules": user.saved_rules.values("name", "changes", "preset__name"),
        "clubs": user.memberships.values("club", "role", "joined_at"),
        "club_games": user.club_placings.values("place", "points", kind=F("game__kind"), key=F("game__key")),
        "club_seasons": user.club_standings.values(
            "rank", "points", "games", "wins", club=F("season__club"), number=F("season__number")
        ),
        "objections": Game.objects.filter(objector=user).values("key", "objection", "verdict"),
        "scorepads_kept": user.scorepads_kept.values("pad"),
        "scorepads_played": user.scorepad_columns.values("pad", "seat", "score", "place"),
        "leaderboards": user.standings.values("pool", "period", "games", "wins", "points", "rating"),
        "guests": user.predecessors.values("username", "date_joined"),
        "tournaments_entered": user.tournament_entries.values(
            "tournament", "rank", "points", "score", "paid", "prize", name=F("tournament__name")
        ),
        "tournaments_organised": Tournament.objects.filter(organiser=user).values("id", "name", "created_at"),
        "notices": Notice.objects.filter(author=user).values("tournament", "kind", "text", "at"),
        "standing_by": Standby.objects.filter(user=user).values("until", "called_at"),
        "notifications": user.notifications.values(
            "kind", "path", "facts", "made_at", "is_read", name=F("sender__username")
        ),
        # A subscription's address and keys would let their holder push to the browser.
        "push_subscriptions": user.push_subscriptions.values("made_at"),
        "contact_settings": ContactSettings.objects.filter(user=user).values(
            "invited_by", "seen_by", "unpushed_kinds", "unmailed_kinds", "takes_mail", "has_quiet_nights"
        ),
        "follows": user.follows.values("made_at", name=F("followed__username")),
        "blocks": user.blocks.values("made_at", name=F("blocked__username")),
        "reports_made": user.reports_made.values(
            "reason", "comment", "made_at", "closed_at", name=F("player__username"), table=F("table_key")
        ),
        # Without the closed reports, whose times would point to their authors.
        "sanctions": user.actions_received.filter(report=None).values("kind", "until", "made_at"),
    }
    return {
        "account": {name: getattr(user, name) for name in ACCOUNT},
        "preferences": Preferences.objects.of(user).as_dict(),
        "points": _statement(user),
        **{name: list(rows.order_by("pk")) for name, rows in lists.items()},
    }


def _statement(user: User) -> list[dict[str, object]]:
    account = Account.objects.filter(user=user).first()
    entries = Entry.objects.of(account).select_related("source", "target").order_by("pk") if account else ()
    return [
        {
            "at": entry.made_at,
            "kind": entry.kind,
            "change": entry.amount if entry.target.user_id == user.pk else -entry.amount,
            "pot": entry.pot,
            "reason": entry.reason,
        }
        for entry in entries
    ]
