"""The item pipeline: stores responses in batches, each of which wakes a Celery worker."""

import asyncio
import logging

from crawler import database
from crawler.items import Visit
from portal.corpus import repository
from portal.corpus.repository import Fetched
from portal.runtime import bulk, marks

BATCH_SIZE = 64
LULL_SECONDS = 0.02  # without a new item: waiting for more would only hold up the next level
MOST_WAITS = 10

logger = logging.getLogger(__name__)


class RepositoryPipeline:
    def __init__(self) -> None:
        self._gathered: list[Visit] = []
        self._storing: asyncio.Task[None] | None = None

    def process_item(self, item: Visit) -> Visit:
        self._gathered.append(item)
        if self._storing is None or self._storing.done():
            self._storing = asyncio.create_task(self._store_all())
        return item

    async def close_spider(self) -> None:
        if self._storing:
            await self._storing

    async def _gather(self) -> None:
        for _ in range(MOST_WAITS):
            size = len(self._gathered)
            if size >= BATCH_SIZE:
                return
            await asyncio.sleep(LULL_SECONDS)
            if len(self._gathered) == size:
                return

    async def _store_all(self) -> None:
        while self._gathered:
            await self._gather()
            batch, self._gathered = self._gathered, []
            await database.call(_store, [visit.fetched for visit in batch])
            for visit in batch:
                if not visit.stored.done():
                    visit.stored.set_result(None)


def _store(batch: list[Fetched]) -> None:
    """An answer that the database will not take counts as broken, or it would be due for ever."""
    try:
        with bulk.writing():
            repository.store(batch)
            marks.record(marks.Event.FETCHED)
    except database.PASSING_FAULTS:
        raise
    except Exception:
        if len(batch) == 1:
            logger.exception("Could not store an answer")
            repository.store(
                [Fetched(batch[0].url_id, batch[0].fetched_at, problem="broken_answer")]
            )
            return
        for fetched in batch:
            _store([fetched])
