"""The queries that an engine compiles. Terms are final: an engine analyses nothing.

Terms and phrases score `weight × tf / (tf + 1.2 × (0.25 + 0.75 × length / average length))`. That
is BM25 without its idf: how much a rare word matters is the ranking's business, and in `weight`.
"""

from dataclasses import dataclass

from portal.index.fields import Field


@dataclass(slots=True)
class Terms:
    """Any of these terms. Their scores add up."""

    field: Field
    terms: tuple[str, ...]
    weight: float = 0


@dataclass(slots=True)
class Phrase:
    """Two or more terms in a row, or up to `slop` moves from it: a swap is two moves."""

    field: Field
    terms: tuple[str, ...]
    weight: float = 0
    slop: int = 0


@dataclass(slots=True)
class Prefix:
    """Any term that starts so. Like the next two, it scores only inside `Constant`."""

    field: Field
    start: str
    after: tuple[str, ...] = ()  # terms that stand in a row just before it


@dataclass(slots=True)
class Crawled:
    """In seconds since 1970, `since` included and `before` not."""

    since: int | None = None
    before: int | None = None


@dataclass(slots=True)
class Ids:
    page_ids: tuple[int, ...]


@dataclass(slots=True)
class AllOf:
    """With no parts, every page. Like the next, it scores the sum of its parts."""

    parts: tuple["Query", ...]
    without: tuple["Query", ...] = ()


@dataclass(slots=True)
class AnyOf:
    """With no parts, no page."""

    parts: tuple["Query", ...]
    at_least: int = 1


@dataclass(slots=True)
class BestOf:
    """Matches as `AnyOf` does, and scores as its best part."""

    parts: tuple["Query", ...]


@dataclass(slots=True)
class Constant:
    query: "Query"
    weight: float


Query = Terms | Phrase | Prefix | Crawled | Ids | AllOf | AnyOf | BestOf | Constant

NOTHING = AnyOf(())
