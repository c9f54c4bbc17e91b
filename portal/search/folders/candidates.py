"""The phrases that could name a folder, and how well each suits each page or set of pages."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from portal.search.folders import blob
from portal.search.folders.boilerplate import is_boilerplate
from portal.search.folders.pages import Pages, as_matrix, from_flags, rows_of
from portal.search.folders.table import DAMPED, Numbers, Table, Values, columns_for, spread
from portal.search.folders.topics import TITLE_STRENGTH

MOST_CANDIDATES = 250  # the strongest; more cost time and name only the smallest folders
# A page that has the words of a phrase is taken to have the phrase, if this share of such do.
TRUSTED_SHARE = 0.4
FULL_FIT = 255
CLEAR_FIT = FULL_FIT // 2  # a page with a better fit is plainly about the phrase

# What makes one label more appealing than another that fits as well.
SEVERAL_WORDS = 1.6
IN_A_TITLE = 1.3
WITH_THE_QUERY = 1.2

# To narrow a search, a phrase must stand out in some page: a title, or a heading and the text.
STANDING_OUT = DAMPED[7]
WORD_STANDING_OUT = DAMPED[TITLE_STRENGTH + blob.MENTION]  # for a single word, which says less


class Candidates:
    """Phrases that several pages use, that are not the query, and that are no site's boilerplate.

    A page's fit to one is 0 where it lacks a word, and FULL_FIT where they are its weightiest.
    """

    def __init__(self, table: Table, sites: Numbers, blobs: Sequence[bytes]) -> None:
        self._blobs = blobs
        chosen = _choose(table, sites)
        columns = columns_for(chosen, len(table.users))[table.phrases]
        terms = table.phrase_terms[:, chosen]
        length = (terms > 0).sum(axis=0)
        self._topical_terms = (terms * table.is_topical[terms]).T

        # These are all [page, candidate].
        places = np.broadcast_to(np.arange(1, blob.PHRASES + 1, dtype=np.uint8), columns.shape)
        self._places = spread(places, columns, len(chosen))  # from 1; 0 where it is not used
        self._fit = _prominence(table, terms)
        holders = (self._fit > 0).sum(axis=0, dtype=np.uint16)
        is_trusted = (length == 1) | (table.users[chosen] >= TRUSTED_SHARE * holders)
        is_used = self._places > 0
        self._fit *= is_used | is_trusted
        self._is_clear = is_used | (self._fit > CLEAR_FIT)
        self._float_fit = self._fit.astype(np.float32)
        self._emphasis = spread(table.strengths, columns, len(chosen))
        strongest = self._emphasis.max(axis=0)
        self._emphasis *= self._float_fit

        self._total_fit = self._float_fit.sum(axis=0).clip(min=1)
        self._stands_out = strongest >= np.where(length > 1, STANDING_OUT, WORD_STANDING_OUT)
        self._appeal = (
            np.where(length > 1, SEVERAL_WORDS, 1)
            * np.where(strongest >= DAMPED[TITLE_STRENGTH], IN_A_TITLE, 1)
            * np.where(table.is_topical[terms].sum(axis=0) < length, WITH_THE_QUERY, 1)
        )

    def best_names(self, groups: Sequence[Pages], most: int) -> list[list[int]]:
        """For each group: those that fit most of it and least of the rest, and that it stresses."""
        members = as_matrix(groups, len(self._blobs))
        fit, emphasis = members @ self._float_fit, members @ self._emphasis
        return _best(fit * np.sqrt(emphasis * fit / self._total_fit) * self._appeal, most)

    def best_parts(self, groups: Sequence[Pages], most: int) -> list[list[int]]:
        """For each group: those that some of its pages, and few others, give pride of place."""
        emphasis = as_matrix(groups, len(self._blobs)) @ self._emphasis
        return _best(emphasis * self._stands_out * self._appeal**2 / self._total_fit**0.5, most)

    def users(self, candidate: int) -> Pages:
        """The pages that have it as a phrase."""
        return from_flags(self._places[:, candidate])

    def holders(self, candidate: int) -> Pages:
        """The pages that it fits at all."""
        return from_flags(self._fit[:, candidate])

    def pages_about(self, candidate: int) -> Pages:
        return from_flags(self._is_clear[:, candidate])

    def meaning(self, candidate: int) -> frozenset[int]:
        """Its terms, less those of the query."""
        return frozenset(filter(None, self._topical_terms[candidate].tolist()))

    def spellings(self, candidate: int, users: Pages) -> Iterator[tuple[int, str]]:
        """Each of these pages, and how it spells the phrase."""
        for row in rows_of(users):
            yield row, blob.spellings(self._blobs[row])[self._places.item(row, candidate) - 1]


def _choose(table: Table, sites: Numbers) -> Numbers:
    says_something = table.is_topical[table.phrase_terms].any(axis=0)
    (chosen,) = ((table.users > 1) & says_something & ~is_boilerplate(table, sites)).nonzero()
    support = np.bincount(table.phrases.ravel(), table.strengths.ravel())[chosen]
    return chosen[np.argsort(-support, kind="stable")[:MOST_CANDIDATES]]


def _prominence(table: Table, terms: Numbers) -> NDArray[np.uint8]:
    """[page, candidate]: the weight of its least word, against that of the page's weightiest."""
    is_topical = table.is_topical[table.terms]
    heaviest = (table.weights * is_topical).max(axis=1, keepdims=True, initial=1)
    fits = np.where(is_topical, table.weights * (FULL_FIT / heaviest), FULL_FIT).astype(np.uint8)
    columns = columns_for(terms.ravel(), len(table.is_topical))
    by_term = np.ascontiguousarray(spread(fits, columns[table.terms], terms.size).T)
    by_term[terms.ravel() == 0] = FULL_FIT  # the places that a short phrase leaves unused
    return np.ascontiguousarray(by_term[columns[terms]].min(axis=0).T)


def _best(scores: Values, most: int) -> list[list[int]]:
    """For each row, the columns with the highest scores above zero."""
    order = np.argsort(-scores, axis=1, kind="stable")[:, :most].tolist()
    counts = (scores > 0).sum(axis=1).tolist()
    return [best[:count] for best, count in zip(order, counts, strict=True)]
