"""Reads how far many tables have got in one query, for the quiet sockets that check on them."""

import asyncio
from weakref import WeakKeyDictionary

from channels.db import database_sync_to_async
from django.db.models import Count

from games.tables.models import Table

GATHERING_SECONDS = 0.25


class Batch:
    def __init__(self) -> None:
        self.table_ids: set[str] = set()
        self.progress = asyncio.create_task(self._read_soon())

    async def _read_soon(self) -> dict[str, tuple[int, int]]:
        await asyncio.sleep(GATHERING_SECONDS)
        del _gathering[asyncio.get_running_loop()]
        rows = (
            Table.objects.filter(pk__in=self.table_ids).values_list("pk", "revision").annotate(Count("chat"))
        )
        return await database_sync_to_async(lambda: {pk: (revision, said) for pk, revision, said in rows})()


_gathering: WeakKeyDictionary[asyncio.AbstractEventLoop, Batch] = WeakKeyDictionary()


async def progress_of(table_id: str) -> tuple[int, int]:
    """The table's revision, and how many lines its chat has."""
    loop = asyncio.get_running_loop()
    batch = _gathering.get(loop) or _gathering.setdefault(loop, Batch())
    batch.table_ids.add(table_id)
    return (await asyncio.shield(batch.progress)).get(table_id, (-1, 0))
