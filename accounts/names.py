"""Players' names: which are allowed, when two are the same, and how a guest's is shown."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MIN_LENGTH = 2
MAX_LENGTH = 20
GUEST_PREFIX = "guest-"
DELETED_PREFIX = "deleted-"

_LETTERS = "A-Za-zÀ-ÖØ-öø-ſЀ-џҐ-ӿ"
_WELL_FORMED = re.compile(f"[{_LETTERS}0-9][{_LETTERS}0-9_-]*")
# A capital I and a small l are one stroke, but an i and an L are not, so these go before the case does.
_STROKES = str.maketrans(dict.fromkeys("IlІӀӏ", "|"))
# Small letters that look alike, or whose capitals do.
_LOOKALIKES = str.maketrans("авекмнорстухьѕіјһүӕзб0ıĸð", "abekmhopctyxbsijhyæ36oikđ")


def name_key(name: str) -> str:
    """What a name is looked up by: any case will do."""
    return unicodedata.normalize("NFKC", name).casefold()


def name_outline(name: str) -> str:
    """What the eye sees: no case, no accents, and one letter for those that look alike.

    Outlines are stored, so a change here needs a migration that works them out again.
    """
    letters = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    return letters.translate(_STROKES).casefold().translate(_LOOKALIKES)


def guest_name(number: int) -> str:
    return f"{GUEST_PREFIX}{number}"


def deleted_name(user_id: int) -> str:
    return f"{DELETED_PREFIX}{user_id}"


def display_name(username: str) -> str:
    """The name as people read it, in the active language."""
    if username.startswith(GUEST_PREFIX):
        return _("Guest %(number)s") % {"number": username.removeprefix(GUEST_PREFIX)}
    if username.startswith(DELETED_PREFIX):
        return _("Deleted player")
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
    if _begins_like(name, "deleted", "удалённый"):
        raise ValidationError(
            _("This name could be taken for a deleted player. Choose another."), code="reserved"
        )
    if _begins_like(name, "guest", "гость") or (_names_a_computer(name) and not may_be_program):
        raise ValidationError(
            _("This name could be taken for a guest or a computer player. Choose another."), code="reserved"
        )


def _names_a_computer(name: str) -> bool:
    # "Bot" counts only as a word of its own, which leaves Botvinnik his name.
    words = {_gist(word.strip("0")) for word in re.split(r"[-_1-9]", name)}
    return _begins_like(name, "computer", "компьютер") or bool(words & {_gist("bot"), _gist("бот")})


def _begins_like(name: str, *words: str) -> bool:
    return _gist(name).startswith(tuple(map(_gist, words)))


def _gist(text: str) -> str:
    """Looser than an outline, since a reserved word is refused in any case and with any separators."""
    return re.sub("[-_]", "", name_outline(text)).replace("|", "l")
