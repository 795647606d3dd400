"""What to call whoever sits in a seat."""

from typing import NamedTuple

from django.utils.translation import gettext, override, pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.names import display_name
from games.bots import Level

LEVELS: dict[str, StrOrPromise] = {
    Level.EASY: pgettext_lazy("computer level", "easy"),
    Level.MEDIUM: pgettext_lazy("computer level", "medium"),
    Level.ADEPT: pgettext_lazy("computer level", "adept"),
    Level.HARD: pgettext_lazy("computer level", "hard"),
}
BOT_NAMES = [
    pgettext_lazy("computer player", "Bear"),
    pgettext_lazy("computer player", "Fox"),
    pgettext_lazy("computer player", "Wolf"),
    pgettext_lazy("computer player", "Owl"),
    pgettext_lazy("computer player", "Hare"),
    pgettext_lazy("computer player", "Lynx"),
    pgettext_lazy("computer player", "Elk"),
    pgettext_lazy("computer player", "Raven"),
]


def level_choices() -> list[tuple[str, StrOrPromise]]:
    return [(str(level), label) for level, label in LEVELS.items()]


class Player(NamedTuple):
    """A person, a computer player, or neither for an open seat."""

    username: str = ""
    bot: str = ""
    bot_number: int = 0

    @property
    def label(self) -> str:
        """No person's name has the word "Bot", so a computer's label is unmistakable."""
        if self.username:
            return display_name(self.username)
        if not self.bot:
            return gettext("Open seat")
        lap, name = divmod(self.bot_number, len(BOT_NAMES))
        return gettext("Bot %(name)s") % {"name": BOT_NAMES[name]} + (f" {lap + 1}" if lap else "")

    @property
    def name(self) -> str:
        """For programs and records, to which it must be the same in every language."""
        with override(None):
            return self.username or self.label

    @property
    def level(self) -> StrOrPromise:
        return LEVELS.get(self.bot, "")
