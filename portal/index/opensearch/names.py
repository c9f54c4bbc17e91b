"""What a portal's indexes and aliases are called, in a cluster that it may share."""

from collections.abc import Iterable
from dataclasses import dataclass

from portal.index import fields


@dataclass(frozen=True, slots=True)
class Names:
    """Each build is an index. One alias marks the live one, and another one that is being filled.

    Pages are written through an alias only, so a late writer can neither bring a deleted index
    back nor put an old entry into a build that has gone live.
    """

    prefix: str  # it has no dot, so no portal's names begin with another's

    @property
    def everything(self) -> str:
        return self.index("*")

    @property
    def live(self) -> str:
        return f"{self.prefix}.live-v{fields.VERSION}"

    def index(self, build: str) -> str:
        return f"{self.prefix}.build-{build}"

    def build(self, index: str) -> str:
        return index.removeprefix(self.index(""))

    def filling(self, build: str) -> str:
        return f"{self.prefix}.filling-{build}"

    def is_live(self, aliases: Iterable[str]) -> bool:
        """Whether an index with these aliases is live, for this version or another."""
        return any(alias.startswith(f"{self.prefix}.live-") for alias in aliases)
