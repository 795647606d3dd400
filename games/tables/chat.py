"""Chat lines as they travel to readers."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.template.loader import render_to_string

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


@dataclass(slots=True)
class ShownChat:
    """How much of the chat one page has been sent, and whose lines its reader has blocked."""

    table_id: str
    user_id: int | None
    last_line: int = 0
    hidden: frozenset[int] = frozenset()

    def unseen(self, lines: list[Said]) -> list[Said]:
        return [line for line in lines if line.id > self.last_line and line.author_id not in self.hidden]

    def render(self, lines: list[Said], *, is_news: bool = False) -> str:
        # A socket's first lines replace the log, which an earlier socket may have filled.
        context = {
            "lines": lines,
            "is_news": is_news,
            "is_first": not self.last_line,
            "me": self.user_id,
            "table_id": self.table_id,
        }
        self.last_line = lines[-1].id if lines else 0
        return render_to_string("tables/chat.html#lines", context)


def lines_after(table_id: str, line_id: int, hidden: Collection[int] = ()) -> list[Said]:
    lines = ChatLine.objects.filter(table=table_id, pk__gt=line_id).exclude(author__in=hidden)
    return [Said.of(line) for line in lines.select_related("author").order_by("-pk")[:SHOWN_LINES]][::-1]
