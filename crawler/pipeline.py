"""The item pipeline: stores responses in batches, each of which wakes a Celery worker."""

import asyncio
from contextlib import suppress

from crawler import database
from crawler.items import Visit
from portal.corpus import repository
from portal.runtime import bulk, marks

BATCH_SIZE = 64
GATHERING_SECONDS = 0.05


class RepositoryPipeline:
    def __init__(self) -> None:
        self._gathered: list[Visit] = []
        self._full = asyncio.Event()
        self._storing: asyncio.Task[None] | None = None

    def process_item(self, item: Visit) -> Visit:
        self._gathered.append(item)
        if len(self._gathered) >= BATCH_SIZE:
            self._full.set()
        if self._storing is None or self._storing.done():
            self._storing = asyncio.create_task(self._store_all())
        return item

    async def close_spider(self) -> None:
        if self._storing:
            await self._storing

    async def _store_all(self) -> None:
        while self._gathered:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._full.wait(), GATHERING_SECONDS)
            batch, self._gathered = self._gathered, []
            self._full.clear()
            try:
                await database.call(_store, batch)
            finally:  # on a fault of ours the URLs are still due, and their turns must end
                for visit in batch:
                    if not visit.stored.done():
                        visit.stored.set_result(None)


def _store(batch: list[Visit]) -> None:
    with bulk.writing():
        repository.store([visit.fetched for visit in batch])
        marks.record(marks.Event.FETCHED)
