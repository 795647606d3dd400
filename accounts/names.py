"""Players' names: which are allowed, when two are the same, and how a guest's is shown.

Keys and outlines are stored, so a change to either needs a migration that works them out again.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.languages import in_every_language

MIN_LENGTH = 2
MAX_LENGTH = 20
# As typed, a letter may come with two accents apart from it.
MAX_TYPED_LENGTH = 3 * MAX_LENGTH
GUEST_PREFIX = "guest-"
# A guest with a nickname is stored as guest-ID-NICKNAME, which goes wherever a name goes.
MAX_STORED_LENGTH = 2 * MAX_LENGTH
DELETED_PREFIX = "deleted-"

# With any accents. Small capitals and phonetic letters are left out, since they only imitate these.
_LETTER_OR_DIGIT = re.compile("[A-Za-zÀ-ÖØ-öø-ſẞƏəЀ-џҐ-ӿ0-9]")
_APOSTROPHES = "'’ʼ"
_PUNCTUATION = f" ._-{_APOSTROPHES}"
_KEYBOARD_VARIANTS = str.maketrans(dict.fromkeys("‘`´ʻ′", "'") | dict.fromkeys("‐‑–—", "-"))
_ONE_APOSTROPHE = str.maketrans(dict.fromkeys(_APOSTROPHES, "'"))
# Letters that people type one for the other.
_SPELLINGS = str.maketrans("ёşţ", "еșț")
# A dot or an apostrophe is too slight to tell two people apart, and a space is as good as a `_`.
_SLIGHT_MARKS = str.maketrans(" ", "_", f".{_APOSTROPHES}")
# A capital I and a small l are one stroke, but an i and an L are not, so these go before the case does.
_STROKES = str.maketrans(dict.fromkeys("IlІӀӏ", "|"))
# Small letters that look alike, or whose capitals do.
_LOOKALIKES = str.maketrans("авекмнорстухьѕіјһүӕзб0ıĸðə", "abekmhopctyxbsijhyæ36oikđә")
_BARE_LETTERS = str.maketrans("|łøŧđħ", "llotdh", "-_")


def tidy_name(typed: str) -> str:
    """The name as it is stored: accents joined to their letters, and one plain space between words."""
    return " ".join(unicodedata.normalize("NFKC", typed.translate(_KEYBOARD_VARIANTS)).split())


def name_key(name: str) -> str:
    """The spelling, in any case and with any apostrophe."""
    return tidy_name(name).casefold().translate(_ONE_APOSTROPHE)


def search_key(name: str) -> str:
    """What a name is found by: its key, with е for ё. SQLite could fold neither, nor Cyrillic case."""
    return name_key(name).translate(_SPELLINGS)


def name_outline(name: str) -> str:
    """What the eye sees: no case, no accents, and one letter for those that look alike."""
    apart = unicodedata.normalize("NFKD", tidy_name(name).translate(_SLIGHT_MARKS))
    letters = "".join(each for each in apart if not unicodedata.combining(each))
    return letters.translate(_STROKES).casefold().translate(_LOOKALIKES)


def guest_name(number: int, nickname: str = "") -> str:
    return f"{GUEST_PREFIX}{number}-{nickname}" if nickname else f"{GUEST_PREFIX}{number}"


def nickname_in(username: str) -> str:
    return username.removeprefix(GUEST_PREFIX).partition("-")[2] if username.startswith(GUEST_PREFIX) else ""


def deleted_name(user_id: int) -> str:
    return f"{DELETED_PREFIX}{user_id}"


def is_deleted(username: str) -> bool:
    return username.startswith(DELETED_PREFIX)


def display_name(username: str) -> str:
    """The name as people read it, in the active language."""
    if nickname := nickname_in(username):
        return _("%(nickname)s (guest)") % {"nickname": nickname}
    if username.startswith(GUEST_PREFIX):
        return _("Guest %(number)s") % {"number": username.removeprefix(GUEST_PREFIX)}
    if is_deleted(username):
        return _("Deleted player")
    return username


def validate_name(typed: str, *, may_be_program: bool = False) -> None:
    """Refuse a name that a person may not choose.

    An operator may call a program's account "bot1", but not "Bot Fox", as the portal calls its own.
    """
    name = tidy_name(typed)
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        raise ValidationError(
            _("A name has %(min)d to %(max)d characters."),
            code="length",
            params={"min": MIN_LENGTH, "max": MAX_LENGTH},
        )
    if name[0] in _PUNCTUATION or not all(map(_is_allowed, name)):
        raise ValidationError(
            _(
                "Use Latin or Cyrillic letters, digits, spaces, dots, apostrophes, - and _. "
                "Begin with a letter or a digit."
            ),
            code="characters",
        )
    gist, reserved = _gist(name), _reserved()
    if gist.startswith(reserved.deleted):
        raise ValidationError(
            _("This name could be taken for a deleted player. Choose another."), code="reserved"
        )
    is_programs = may_be_program and " " not in name
    if _names_a_guest(name) or (_names_a_computer(name) and not is_programs):
        raise ValidationError(
            _("This name could be taken for a guest or a computer player. Choose another."), code="reserved"
        )
    if gist in reserved.labels:
        raise ValidationError(_("The portal uses this name itself. Choose another."), code="reserved")


class _Reserved(NamedTuple):
    """The gists of what the portal calls those who are not players with a name, in all its languages."""

    deleted: tuple[str, ...]
    guest: tuple[str, ...]
    computer: tuple[str, ...]
    bot: tuple[str, ...]
    labels: tuple[str, ...]


@cache
def _reserved() -> _Reserved:
    def gists(*sayings: Callable[[], str]) -> tuple[str, ...]:
        return tuple(_gist(text) for say in sayings for text in in_every_language(say))

    return _Reserved(
        deleted=gists(lambda: _("Deleted player").split()[0]),
        guest=gists(lambda: _("Guest %(number)s") % {"number": ""}),
        # Translators: no player's name may begin with this word.
        computer=gists(lambda: pgettext("reserved name", "computer")),
        bot=gists(lambda: _("Bot %(name)s") % {"name": ""}),
        labels=gists(lambda: _("Open seat"), lambda: _("The house")),
    )


def _is_allowed(character: str) -> bool:
    base = unicodedata.normalize("NFD", character)[0]
    return character in _PUNCTUATION or bool(character.isalnum() and _LETTER_OR_DIGIT.match(base))


def _names_a_guest(name: str) -> bool:
    """A word that only begins alike, as Gościński does with Gość, is somebody's name."""
    word = re.split(r"[\W\d_]", name)[0]
    length = len(_gist(word)) if word.istitle() or word.islower() else 0
    return any(_gist(name).startswith(guest) and length < len(guest) + 3 for guest in _reserved().guest)


def _names_a_computer(name: str) -> bool:
    # "Bot" counts only as a word of its own, which leaves Botvinnik his name. A digit may end a word or
    # pass for a letter in it, and so may a dot.
    marks = re.escape(_PUNCTUATION)
    words = [word for gaps in ("[ _-]", f"[{marks}]", f"[{marks}1-9]") for word in re.split(gaps, name)]
    is_bot = {_gist(word.strip("0")) for word in words} & set(_reserved().bot)
    return bool(is_bot) or _gist(name).startswith(_reserved().computer)


def _gist(text: str) -> str:
    """Looser than an outline, since a reserved word is refused in any case and with any separators."""
    return name_outline(text).translate(_BARE_LETTERS)
