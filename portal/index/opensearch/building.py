"""What sets this engine apart for a rebuild. It is light to import, unlike the client."""

from collections.abc import Iterable
from typing import Protocol, runtime_checkable

from portal.index.engine import Entry


@runtime_checkable
class ManyWriters(Protocol):
    """An engine whose `replace` comes in steps, which different processes may take."""

    def begin_build(self) -> str:
        """Make an empty index beside the live one, in place of any build that was cut short."""

    def fill(self, build: str, entries: Iterable[Entry]) -> None:
        """Any number of processes may do this at once."""

    def switch_to(self, build: str) -> None:
        """Make a build the live index, and delete the others. It may be done twice."""
