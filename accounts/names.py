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


def validate_name(name: str) -> None:
    """Refuse a name that a person may not choose."""
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        raise ValidationError(
            _("A name has %(min)d to %(max)d characters."),
            code="length",
            params={"min": MIN_LENGTH, "max": MAX_LENGTH},
        )
    if not _WELL_FORMED.fullmatch(name):
        raise ValidationError(
            _(
                "Use Latin or Cyrillic letters, digits, - and _, with no spaces. Begin with a letter or a digit."
            ),
            code="characters",
        )
    if _is_reserved(name):
        raise ValidationError(
            _("This name could be taken for a guest or a computer player. Choose another."), code="reserved"
        )


def _is_reserved(name: str) -> bool:
    # "Bot" counts only as a word of its own, which leaves Botvinnik his name.
    words = re.split(r"[-_1-9]", name)
    return _outline(name).startswith(
        tuple(map(_outline, ["guest", "гость", "computer", "компьютер"]))
    ) or any(_outline(word.strip("0")) in map(_outline, ["bot", "бот"]) for word in words)


def _outline(text: str) -> str:
    """What the eye sees: no case, no separators, and one letter for those that look alike."""
    return re.sub("[-_]", "", name_key(text)).translate(_LOOKALIKES)
