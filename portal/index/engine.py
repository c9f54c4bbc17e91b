"""What keeps posting lists: all that the rest of Boréal knows of Tantivy or OpenSearch."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from portal.index.fields import Field
from portal.index.tree import Query

BASE_SCORE = 0.01  # of any match, so that priors order even those that no word scores
TOP_VALUES = {Field.SITE: 10, Field.LANGUAGE: 200, Field.FILETYPE: 50, Field.DAY: 10_000}


class EngineUnavailableError(Exception):
    """The posting lists cannot be read or written now."""


@dataclass(slots=True)
class Entry:
    """A page, ready to be indexed."""

    page_id: int
    digest: int  # of all that it was made from
    prior: float  # from 0.1 to 2: multiplies its score when the best matches are picked
    crawled: int  # seconds since 1970
    # Passages of terms with spaces between them. A phrase does not run from one into the next.
    fields: Mapping[Field, Sequence[str]]


# A page's id, and its score: BASE_SCORE and what the scoring query gave it, without its prior.
Hit = tuple[int, float]


class Counts(NamedTuple):
    total: int
    values: dict[Field, dict[str, int]]  # exact, for the TOP_VALUES commonest


class Reader(Protocol):
    """The index as it is for one search."""

    partial: bool  # whether part of the index failed to answer any call so far

    def languages(self) -> Mapping[str, int]:
        """How many pages each language has. Here and in `frequencies`, removed pages may count."""

    def frequencies(self, terms: Sequence[tuple[Field, str]]) -> list[int]:
        """How many pages have each term."""

    def count(self, matching: Query, fields: Collection[Field] = ()) -> Counts: ...

    def best(self, matching: Query, scoring: Query, limit: int) -> list[Hit]:
        """The matches with the highest score × prior; among equals, the lowest id first."""

    def latest(self, matching: Query, limit: int) -> list[int]:
        """The ids of the matches crawled last; among equals, the lowest first."""

    def scores(self, queries: Sequence[Query], page_ids: Collection[int]) -> list[dict[int, float]]:
        """For each query, the score of those of these pages that it matches."""

    def digests(self, page_ids: Collection[int]) -> dict[int, int]:
        """`Entry.digest` for those of these pages that are in the index."""


class Engine(Protocol):
    """Any method, a reader's too, may raise EngineUnavailableError. It has one writer at a time."""

    def reader(self) -> Reader:
        """It sees every finished write. Before the first, it finds nothing."""

    def live_build(self) -> str | None:
        """The name, under 24 characters, of the index if it is whole and of `fields.VERSION`."""

    def update(self, entries: Iterable[Entry], removed: Collection[int]) -> None:
        """Add or replace entries and remove pages, durably once this returns."""

    def replace(self, entries: Iterable[Entry]) -> None:
        """Build an index of these beside the live one, then switch to it."""
