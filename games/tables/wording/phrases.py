"""The chat's quick phrases."""

from django.utils.translation import gettext_lazy as _

PHRASES = {
    "hello": _("Hello!"),
    "luck": _("Good luck!"),
    "nice": _("Well played!"),
    "oops": _("Oops!"),
    "moment": _("One moment…"),
    "thanks": _("Thanks for the game!"),
}
