"""Chat lines as they travel to readers."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from accounts.names import display_name
from games.tables.models import ChatLine
from games.tables.wording.phrases import PHRASES

SHOWN_LINES = 50


class Said(NamedTuple):
    id: int
    author_id: int
    username: str
    seat: int | None
    text: str
    phrase: str

    @classmethod
    def of(cls, line: ChatLine) -> Said:
        return cls(line.pk, line.author_id, line.author.username, line.seat, line.text, line.phrase)

    @property
    def name(self) -> str:
        return display_name(self.username)

    @property
    def words(self) -> str:
        return str(PHRASES.get(self.phrase, self.text))


def lines_after(table_id: str, line_id: int, hidden: Collection[int] = ()) -> list[Said]:
    lines = ChatLine.objects.filter(table=table_id, pk__gt=line_id).exclude(author__in=hidden)
    return [Said.of(line) for line in lines.select_related("author").order_by("-pk")[:SHOWN_LINES]][::-1]
