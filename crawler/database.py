"""Calling Django from the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

P = ParamSpec("P")
T = TypeVar("T")

PASSING_FAULTS = (OperationalError, InterfaceError, OSError)
RETRY_SECONDS = 2

logger = logging.getLogger(__name__)
_thread = ThreadPoolExecutor(1, "database")


async def call(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a function on the database's thread, waiting out a restart or a full disk."""
    loop = asyncio.get_running_loop()
    while True:
        try:
            return await loop.run_in_executor(_thread, partial(function, *args, **kwargs))
        except PASSING_FAULTS as error:
            logger.error("The crawl waits for the database: %s", error)
            await loop.run_in_executor(_thread, lambda: connection.close())
            await asyncio.sleep(RETRY_SECONDS)
