"""The chat, as one page has been shown it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field

from django.template.loader import render_to_string

from games.tables.domain.chat import Said
from games.tables.models import ChatLine

SHOWN_LINES = 50


@dataclass(slots=True)
class ShownChat:
    """Which lines one page has been sent. Two processes' lines may cross, and the page puts them in order."""

    table_id: str
    user_id: int | None
    shown: list[int] = field(default_factory=list)
    hidden: frozenset[int] = frozenset()
    # How many lines the socket knows of, hidden ones too. If the table has more, one was lost on the way.
    said: int = 0

    def unseen(self, lines: list[Said]) -> list[Said]:
        return [line for line in lines if line.id not in self.shown and line.author_id not in self.hidden]

    def render(self, lines: list[Said], *, is_news: bool = False) -> str:
        # A socket's first lines replace the log, which an earlier socket may have filled.
        context = {
            "lines": lines,
            "is_news": is_news,
            "is_first": not self.shown,
            "me": self.user_id,
            "table_id": self.table_id,
        }
        self.shown = sorted([*self.shown, *(line.id for line in lines)])[-2 * SHOWN_LINES :]
        return render_to_string("tables/chat.html#lines", context)


def latest_lines(table_id: str, hidden: Collection[int] = ()) -> list[Said]:
    lines = ChatLine.objects.filter(table=table_id).exclude(author__in=hidden)
    return [line.said for line in lines.select_related("author").order_by("-pk")[:SHOWN_LINES]][::-1]
