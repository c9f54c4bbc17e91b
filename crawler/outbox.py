"""Between the turns and the item pipeline, with the back-pressure that bounds both."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from crawler.items import Visit
from portal.corpus.repository import Fetched

# These two are what a crash makes us fetch again, besides requests that were slow.
MOST_UNSTORED = 80
MOST_IN_FLIGHT = 120
SLOW_SECONDS = 1  # a request then gives its slot back, so that slow hosts hold up no other
MOST_UNREAD = 200  # enough for the next batch; more would only delay the pages' indexing


class Outbox:
    def __init__(self) -> None:
        self.visits: asyncio.Queue[Visit] = asyncio.Queue()
        self._slots = asyncio.Semaphore(MOST_IN_FLIGHT)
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

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        """Wait until there is room for one more response."""
        await self._slots.acquire()
        held = [self._slots]

        def give_back() -> None:
            if held:
                held.pop().release()

        timer = None
        try:
            while not self._room.is_set():
                await self._room.wait()
            timer = asyncio.get_running_loop().call_later(SLOW_SECONDS, give_back)
            yield
        finally:
            if timer:
                timer.cancel()
            give_back()

    def _count(self, change: int) -> None:
        self._unstored += change
        if self._blocked or self._unstored >= MOST_UNSTORED:
            self._room.clear()
        else:
            self._room.set()
