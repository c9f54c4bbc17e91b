"""Showing how a command is getting on, on standard error."""

import time
from collections.abc import Callable
from typing import Self

from rich.console import Console
from rich.text import Text

LOG_EVERY_SECONDS = 10


class Progress:
    """A line that rewrites itself on a terminal, and a line now and then in a log."""

    def __init__(self, describe: Callable[[], str]) -> None:
        self._describe = describe
        self._console = Console(stderr=True)
        self._status = self._console.status("Starting…", refresh_per_second=4)
        self._began = self._logged = time.monotonic()

    def __enter__(self) -> Self:
        if self._console.is_terminal:
            self._status.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._status.stop()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    def show(self) -> None:
        if self._console.is_terminal:
            self._status.update(self._line())
        elif time.monotonic() - self._logged >= LOG_EVERY_SECONDS:
            self._logged = time.monotonic()
            self._console.print(self._line(), soft_wrap=True)

    def _line(self) -> Text:
        minutes, seconds = divmod(int(self.seconds), 60)
        return Text(f"{minutes}:{seconds:02}  {self._describe()}")


def tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {state}" for state, count in counts.items() if count) or "no pages"
