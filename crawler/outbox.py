"""Between the turns and the item pipeline, with the back-pressure that bounds both."""

import asyncio

from crawler.items import Visit
from portal.corpus.repository import Fetched

MOST_UNSTORED = 100  # which, with the requests in flight, is all that a crash makes us fetch again
MOST_UNREAD = 400  # about a second of the workers' time, so that pages are searchable promptly


class Outbox:
    def __init__(self) -> None:
        self.visits: asyncio.Queue[Visit] = asyncio.Queue()
        self._unstored = 0
        self._blocked = False
        self._room = asyncio.Event()
        self._room.set()

    def put(self, fetched: Fetched) -> asyncio.Future[None]:
        """Returns a future that is done when the response is stored."""
        stored = asyncio.get_running_loop().create_future()
        stored.add_done_callback(lambda _: self._count(-1))
        self._count(1)
        self.visits.put_nowait(Visit(fetched, stored))
        return stored

    def block(self, blocked: bool) -> None:
        self._blocked = blocked
        self._count(0)

    async def wait_for_room(self) -> None:
        while not self._room.is_set():
            await self._room.wait()

    def _count(self, change: int) -> None:
        self._unstored += change
        if self._blocked or self._unstored >= MOST_UNSTORED:
            self._room.clear()
        else:
            self._room.set()
