"""What the privacy page says is stored. A test holds it to the export, and the export to the database."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Stored(NamedTuple):
    words: StrOrPromise
    # The parts of the export that it describes.
    parts: str


STORED = [
    Stored(
        _(
            "Your account: its name, a hash of its password, your email if you give one, your language and "
            "time zone, when you joined and last logged in, and your API tokens. A guest has an account too."
        ),
        "account emails tokens guests",
    ),
    Stored(
        _("Your games, move by move, with their chat, results and ratings, and your play points."),
        "seats invitations results chat tables_hosted ratings leaderboards points quick_match standing_by "
        "dailies",
    ),
    Stored(
        _("Your answers to puzzles, and the mistakes that are saved for you to practise."),
        "puzzle_rating puzzle_answers mistakes",
    ),
    Stored(
        _("Your clubs, tournaments and scorepads, and what you write in them."),
        "clubs club_games club_seasons objections scorepads_kept scorepads_played "
        "tournaments_entered tournaments_organised notices",
    ),
    Stored(
        _("Your preferences and saved rules, and whom you follow or block."),
        "preferences setups saved_rules contact_settings follows blocks",
    ),
    Stored(
        _("Your notifications, and the address of each browser in which you switch pushes on."),
        "notifications push_subscriptions",
    ),
    Stored(
        _("Reports by you and about you, and what moderators did about them."),
        "reports_made sanctions",
    ),
]
