"""Saying something at a table."""

import re
import unicodedata

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from core.events import emit
from core.limits import Limit
from games.tables.domain.chat import PHRASES
from games.tables.domain.events import LineSaid
from games.tables.models import ChatLine
from games.tables.models.access import access_table
from games.tables.models.chat import MAX_CHAT_LENGTH

CHAT = Limit("chat", count=5, seconds=15)
KEY = re.compile("[0-9a-f]{0,16}")
# Controls, lone surrogates and private characters; and the marks that reverse the text after them.
UNWANTED_CATEGORIES = {"Cc", "Cs", "Co"}
DIRECTION_MARKS = {*map(chr, range(0x202A, 0x202F)), *map(chr, range(0x2066, 0x206A))}


@transaction.atomic
def say(*, table_id: str, user_id: int | None, text: str = "", phrase: str = "", key: str = "") -> ChatLine:
    """Saying it again with the same `key` gives the same line."""
    table = access_table(user_id, table_id)
    # The lock makes two copies of a line take turns.
    authors = User.objects.select_for_update(no_key=True).filter(pk=user_id or 0, is_active=True)
    seat, author = table.seat_of(user_id), authors.first()
    if author is None or (author.is_guest and not seat):
        raise Refused(_("To write in the chat, take a seat or log in."))
    if author.is_banned:
        raise Refused(author.ban_notice)
    if author.is_muted:
        raise Refused(author.mute_notice)
    text = _plain(text)
    if len(text) > MAX_CHAT_LENGTH:
        raise Refused(_("That message is over %(limit)d characters.") % {"limit": MAX_CHAT_LENGTH})
    if not text and phrase not in PHRASES:
        raise Refused(_("Write something first."))
    if not KEY.fullmatch(key):
        raise Refused(_("The server could not read that message."))
    if key and (said := table.chat.filter(author=author, key=key).first()):
        return said
    CHAT.spend(author.pk)
    line = ChatLine.objects.create(
        table=table,
        author=author,
        seat=seat.index if seat else None,
        text=text,
        phrase="" if text else phrase,
        key=key,
    )
    emit(LineSaid(table.id, line.said))
    return line


def _plain(text: str) -> str:
    kept = (
        " " if unicodedata.category(letter) in UNWANTED_CATEGORIES or letter in DIRECTION_MARKS else letter
        for letter in text
    )
    words = "".join(kept).split()
    # Joiners belong inside emoji, but a word of nothing else is invisible.
    return " ".join(word for word in words if any(unicodedata.category(letter) != "Cf" for letter in word))
