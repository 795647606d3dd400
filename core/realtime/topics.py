"""A topic is one thing that a page's socket keeps up to date, such as a table or the lobby's list."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, Protocol, Self

Message = dict[str, Any]


class Page(Protocol):
    """The socket, as its topics know it."""

    user_id: int | None
    language: str
    origin: str

    async def send(self, text_data: str) -> None:
        """Each top-level element of this HTML replaces the page's element with the same id."""

    async def tell(self, notice: str) -> None: ...


class Handled(Enum):
    COUNTED = auto()
    # Something else limits such messages, as taking turns does moves.
    FREE = auto()


class Topic:
    """A message of type "a.b" from the channel layer goes to the method `a_b`, if there is one.

    `about` is what the page said in its `data-about`, and may be anything.
    """

    groups: tuple[str, ...] = ()
    # Groups whose messages come often and to many, and whose handlers never wait: see rooms.py.
    rooms: tuple[str, ...] = ()

    def __init__(self, page: Page, about: str) -> None:
        self.page, self.about = page, about

    async def open(self) -> bool:
        """Set `groups` or `rooms`, and say whether this reader may listen."""
        return True

    async def catch_up(self) -> None:
        """Bring the page level with the database."""
        raise NotImplementedError

    async def is_behind(self) -> bool:
        """Whether `catch_up` may find something. Override this if there is a cheaper way to know."""
        return True

    @classmethod
    async def behind(cls, topics: Sequence[Self]) -> list[Self]:
        """Override this instead, if one query can answer for many."""
        return [topic for topic in topics if await topic.is_behind()]

    async def handle(self, message: Message) -> Handled | None:
        """Act on a message from the page, or raise Refused. None if it is not this topic's."""
        return None

    async def heard(self, *, is_in_sight: bool) -> None:
        """The page has pinged, which it also does as its reader turns to it or away."""

    async def close(self) -> None:
        """End whatever the topic has started. It may not have been opened."""
