"""The one spider. It parses nothing: it takes turns from the frontier, and yields answers."""

import asyncio
import logging
import os
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import scrapy

from crawler import database
from crawler.items import Visit
from crawler.outbox import MOST_UNREAD, Outbox
from crawler.turn import TurnRunner
from portal.corpus import repository
from portal.frontier import reasons, turns
from portal.runtime import disk, processes

MOST_TURNS = 800
# Each level of links waits for a look at the frontier, so look often when there is nothing to do
# and there just was. A look costs as much as fetching two pages.
HUNGRY_POLL_SECONDS = 0.03
BUSY_POLL_SECONDS = 0.15
IDLE_POLL_SECONDS = 1.0
HUNGRY_FOR_SECONDS = 3

logger = logging.getLogger(__name__)


class FrontierSpider(scrapy.Spider):
    name = "frontier"

    def __init__(self, *, of_runs_only: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._of_runs_only = of_runs_only
        self._outbox = Outbox()
        self._running: set[asyncio.Task[None]] = set()
        self._ended: list[turns.Turn] = []
        self._all_ended = asyncio.Event()
        self._disk_was_full = False

    async def start(self) -> AsyncIterator[Visit]:
        dispatching = asyncio.create_task(self._dispatch())
        dispatching.add_done_callback(self._stop_on_fault)
        while True:
            yield await self._outbox.visits.get()

    async def _dispatch(self) -> None:
        me = await database.call(processes.join, "run crawler" if self._of_runs_only else "crawler")
        last_active = time.monotonic()
        while True:
            ended, self._ended = self._ended, []
            room = MOST_TURNS - len(self._running)
            taken, blocked = await database.call(self._exchange, me, ended, room)
            self._outbox.block(blocked)
            for turn in taken:
                task = asyncio.create_task(self._run(turn))
                self._running.add(task)
                task.add_done_callback(self._forget)
            if ended or self._running or blocked:
                last_active = time.monotonic()
            if self._running or blocked:
                self._all_ended.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._all_ended.wait(), BUSY_POLL_SECONDS)
            elif not self._ended:
                hungry = time.monotonic() - last_active < HUNGRY_FOR_SECONDS
                await asyncio.sleep(HUNGRY_POLL_SECONDS if hungry else IDLE_POLL_SECONDS)

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not self._running:
            self._all_ended.set()

    def _exchange(
        self, me: str, ended: list[turns.Turn], room: int
    ) -> tuple[list[turns.Turn], bool]:
        """Give turns back and take others. Also says whether fetching has to wait."""
        if ended:
            turns.finish(me, ended)
            ended.clear()  # in case what follows fails, and this is called again
        if self._disk_is_full() or repository.waiting() > MOST_UNREAD:
            return [], True
        return turns.take(me, room, of_runs_only=self._of_runs_only), False

    def _disk_is_full(self) -> bool:
        full = disk.is_full()
        if full and not self._disk_was_full:
            logger.error("%s", disk.full_message())
        self._disk_was_full = full
        return full

    async def _run(self, turn: turns.Turn) -> None:
        assert self.crawler.engine
        try:
            await TurnRunner(turn, self.crawler.engine, self._outbox).run()
        except Exception:
            logger.exception("A turn on %s failed", turn.site)
            turn.setback = ("broken_answer", "")
        if turn.setback:
            logger.info("%s is put off. %s", turn.site, reasons.in_words(*turn.setback))
        self._ended.append(turn)

    def _stop_on_fault(self, dispatching: asyncio.Task[None]) -> None:
        if not dispatching.cancelled():
            logger.critical("The crawler stops", exc_info=dispatching.exception())
            os._exit(1)  # nothing is lost, and a supervisor starts another
