"""What a search answers: all that the page, the API, the feed and the command show."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from portal.search.request import Facet


class Segment(NamedTuple):
    """A piece of plain text, marked if it is one of the query's words."""

    text: str
    marked: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    page_id: int
    position: int  # from 1, across pages
    url: str
    site: str  # as `Facet.SITE` and `hidden_sites` name it
    domain: str
    title: str  # may be empty
    snippet: list[Segment]
    crawled_at: datetime
    language: str
    filetype: str
    missing_words: list[str]  # as typed; empty unless this is a partial match
    more_from_site: bool  # others of its domain were moved down: offer `site:` with `domain`
    copies: int  # how many other addresses it stands for
    has_cached_copy: bool
    flagged: bool


@dataclass(frozen=True, slots=True)
class Folder:
    label: str  # empty for "Other"
    key: str  # unique in the tree and the same at each search: what `SearchRequest.folder` takes
    urls: list[str]  # of all its results, its children's too, in their order
    children: list["Folder"] = field(default_factory=list)

    @property
    def count(self) -> int:
        return len(self.urls)

    @property
    def is_other(self) -> bool:
        return not self.label


@dataclass(frozen=True, slots=True)
class Count:
    value: str
    count: int


@dataclass(frozen=True, slots=True)
class SearchResults:
    query: str
    page: int = 1
    per_page: int = 10
    pages: int = 1
    total: int = 0  # inside an open folder, that folder's count
    results: list[Result] = field(default_factory=list)
    elapsed: float = 0.0  # seconds
    partial: bool = False  # part of the index did not answer
    relaxed: bool = False  # results may lack some of the words
    suggestion: str | None = None  # the whole query, respelled
    folders: list[Folder] = field(default_factory=list)  # the top level, with "Other" last
    trail: list[Folder] = field(default_factory=list)  # from the top level to the open folder
    folder_is_gone: bool = False  # the folder asked for no longer exists: these are all results
    folders_cover: int = 0  # how many of the best results were sorted
    related_terms: list[str] = field(default_factory=list)
    # What keeping each value would leave, over all matches (inside a folder, over its results).
    counts: dict[Facet, list[Count]] = field(default_factory=dict)


class Share(NamedTuple):
    factor: str  # a key of `explanation.LABELS`
    points: float  # what it adds to the score; a demotion is negative
    share: float  # of the sum of the positive points


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why a page stands where it does. The points add up to the score."""

    page_id: int
    url: str
    title: str
    score: float
    shares: list[Share]  # the largest first
    missing_words: list[str]
