"""A line of chat, and the quick phrases."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from accounts.names import display_name

PHRASES = {
    "hello": _("Hello!"),
    "luck": _("Good luck!"),
    "nice": _("Well played!"),
    "oops": _("Oops!"),
    "moment": _("One moment…"),
    "thanks": _("Thanks for the game!"),
}


class Said(NamedTuple):
    """A line, as it travels to its readers."""

    id: int
    author_id: int
    username: str
    seat: int | None
    text: str
    phrase: str
    key: str

    @property
    def name(self) -> str:
        return display_name(self.username)

    @property
    def words(self) -> str:
        return str(PHRASES.get(self.phrase, self.text))
