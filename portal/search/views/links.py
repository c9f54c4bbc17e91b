"""The ways on from a page of results."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from portal.search import language, syntax
from portal.search.request import Facet, Refinement, SearchRequest
from portal.search.views import parameters
from portal.web.formats import as_parameter

PAGES_EACH_SIDE = 2  # numbers shown around the current page's


class Links:
    """A page has about a hundred, so most are one of these prefixes with a parameter added."""

    def __init__(self, search: SearchRequest) -> None:
        self._search = search
        self.parameters = parameters.write(search)
        self.query = as_parameter(search.query)
        self.first_page = self.changed()
        self.all_results = self.changed(folder="")

    def changed(self, **changes: Any) -> str:
        return "/search?" + parameters.write(replace(self._search, page=1, **changes))

    def folder(self, key: str) -> str:
        return f"{self.all_results}&folder={as_parameter(key)}"

    def keep_and_exclude(self, facet: Facet, value: str) -> tuple[str, str]:
        pair = f"{facet}={as_parameter(value)}"
        return f"{self.first_page}&{pair}", f"{self.first_page}&{parameters.EXCLUDE}{pair}"

    def without(self, refinement: Refinement) -> str:
        others = tuple(each for each in self._search.refinements if each != refinement)
        return self.changed(refinements=others)

    def narrowed(self, words: str) -> str:
        """A new search of the whole index, with more words in its query."""
        ending = self.all_results.removeprefix(f"/search?q={self.query}")
        return f"/search?q={self._closed_query}+{as_parameter(words)}{ending}"

    def with_term(self, term: str) -> str:
        """Quoted, or a rare term would be relaxed like any plain word, and narrow nothing."""
        return self.narrowed(language.write(syntax.Phrase(term)))

    def similar(self, url: str) -> str:
        return f"/search?q={as_parameter(language.write(syntax.Related(url)))}"

    @cached_property
    def _closed_query(self) -> str:
        """Without a stray quote or a last OR, which would take hold of the words that follow."""
        return as_parameter(language.write(language.parse(self._search.query)))


def page_numbers(page: int, pages: int) -> list[int | None]:
    """The first, the last and those around `page`, with None where some are left out."""
    start = max(1, min(page - PAGES_EACH_SIDE, pages - 2 * PAGES_EACH_SIDE))
    around = range(start, min(pages, start + 2 * PAGES_EACH_SIDE) + 1)
    numbers: list[int | None] = []
    previous = 0
    for number in sorted({1, *around, pages}):
        if number - previous > 1:
            numbers.append(number - 1 if number - previous == 2 else None)
        numbers.append(number)
        previous = number
    return numbers
