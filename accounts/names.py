"""Players' names: which are allowed, when two are the same, and how a guest's is shown."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MIN_LENGTH = 2
MAX_LENGTH = 20
GUEST_PREFIX = "guest-"

_LETTERS = "A-Za-zÀ-ÖØ-öø-ſЀ-џҐ-ӿ"
_WELL_FORMED = re.compile(f"[{_LETTERS}0-9][{_LETTERS}0-9_-]*")
_RESERVED_PREFIXES = ["guest", "гость", "computer", "компьютер"]
# Only as words of their own, so that Botvinnik keeps his name.
_RESERVED_WORDS = ["bot", "бот"]
_LOOKALIKES = str.maketrans("авекмнорстухѕі0", "abekmhopctyxsio")


def name_key(name: str) -> str:
    """Two names are the same if their keys are equal."""
    return unicodedata.normalize("NFKC", name).casefold()


def guest_name(number: int) -> str:
    return f"{GUEST_PREFIX}{number}"


def display_name(username: str) -> str:
    """The name as people read it, in the active language."""
    if username.startswith(GUEST_PREFIX):
        return _("Guest %(number)s") % {"number": username.removeprefix(GUEST_PREFIX)}
    return username


def validate_name(name: str, *, may_be_program: bool = False) -> None:
    """Refuse a name that a person may not choose. An operator may call a program's account "bot1"."""
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        raise ValidationError(
            _("A name has %(min)d to %(max)d characters."),
            code="length",
            params={"min": MIN_LENGTH, "max": MAX_LENGTH},
        )
    if not _WELL_FORMED.fullmatch(name):
        raise ValidationError(
            _(
                "Use Latin or Cyrillic letters, digits, - and _, with no spaces. "
                "Begin with a letter or a digit."
            ),
            code="characters",
        )
    if _begins_like(name, "guest", "гость") or (_names_a_computer(name) and not may_be_program):
        raise ValidationError(
            _("This name could be taken for a guest or a computer player. Choose another."), code="reserved"
        )


def _names_a_computer(name: str) -> bool:
    # "Bot" counts only as a word of its own, which leaves Botvinnik his name.
    words = {_outline(word.strip("0")) for word in re.split(r"[-_1-9]", name)}
    return _begins_like(name, "computer", "компьютер") or bool(words & {_outline("bot"), _outline("бот")})


def _begins_like(name: str, *words: str) -> bool:
    return _outline(name).startswith(tuple(map(_outline, words)))


def _outline(text: str) -> str:
    """What the eye sees: no case, no separators, and one letter for those that look alike."""
    return re.sub("[-_]", "", name_key(text)).translate(_LOOKALIKES)
