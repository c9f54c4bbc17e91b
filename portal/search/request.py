"""What a search is asked."""

from dataclasses import dataclass
from enum import StrEnum

DEFAULT_PER_PAGE = 10
MOST_PER_PAGE = 100


class Order(StrEnum):
    RELEVANCE = "relevance"
    DATE = "date"  # the latest crawled first


class Facet(StrEnum):
    SITE = "site"  # a host without `www.`, with its port if it has one
    LANGUAGE = "lang"
    FILETYPE = "filetype"
    CRAWLED = "crawled"  # a key of PERIODS


# How many days each period of the crawl date covers, today (UTC) included.
PERIODS = {"today": 1, "week": 7, "month": 30, "year": 365}


@dataclass(frozen=True, slots=True)
class Refinement:
    """Kept values of one facet are alternatives; everything else narrows."""

    facet: Facet
    value: str
    excluded: bool = False


@dataclass(frozen=True, slots=True)
class SearchRequest:
    query: str
    page: int = 1  # out of range, it becomes the nearest page
    per_page: int = DEFAULT_PER_PAGE  # likewise, from 1 to MOST_PER_PAGE
    order: Order = Order.RELEVANCE
    folder: str = ""  # the key of the open folder, at whatever depth
    refinements: tuple[Refinement, ...] = ()
    hidden_sites: tuple[str, ...] = ()  # values of `Result.site`
    language: str = "en"  # the interface's: among equals, pages in it come first
