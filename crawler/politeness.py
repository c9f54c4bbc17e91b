"""How fast one host is asked."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

from django.utils import timezone

from portal.frontier.turns import Turn

MOST_AT_ONCE = 4  # where no pause is asked for
SLOW_SECONDS = 0.5  # a host that takes longer to answer gets twice that time to recover
LONGEST_RECOVERY = 30
LONGEST_RETRY_AFTER = timedelta(days=7)
_SMOOTHING = 0.3


class Pace:
    """Keeps `turn.quiet_until`: the pause runs from the end of a request to the next one."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._alone = asyncio.Lock()
        self.asked = turn.pause

    @property
    def pause(self) -> float:
        latency = self._turn.latency
        recovery = min(2 * latency, LONGEST_RECOVERY) if latency > SLOW_SECONDS else 0
        return max(self.asked, recovery)

    @property
    def wait(self) -> float:
        return (self._turn.quiet_until - timezone.now()).total_seconds()

    @asynccontextmanager
    async def request(self, check: Callable[[], None]) -> AsyncIterator[None]:
        """Wait until the host may be asked. `check` raises if that is no longer worth it."""
        async with self._alone if self.pause else nullcontext():
            check()
            while self.wait > 0:
                await asyncio.sleep(self.wait)
                check()
            yield
            self.rest()

    def rest(self) -> None:
        self.keep_quiet_until(timezone.now() + timedelta(seconds=self.pause))

    def keep_quiet_until(self, until: datetime) -> None:
        self._turn.quiet_until = max(self._turn.quiet_until, until)

    def observe(self, latency: float) -> None:
        before = self._turn.latency or latency
        self._turn.latency = before + (latency - before) * _SMOOTHING


def retry_after(value: str, now: datetime) -> datetime | None:
    """The time that a Retry-After header names, in seconds or as a date."""
    try:
        if value.strip().replace(".", "", 1).isdecimal():
            return now + timedelta(seconds=min(float(value), LONGEST_RETRY_AFTER.total_seconds()))
        date = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return None
    return min(date.replace(tzinfo=date.tzinfo or UTC), now + LONGEST_RETRY_AFTER)
