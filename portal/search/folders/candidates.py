"""The phrases that could name a folder, and how well each suits each page or set of pages."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from portal.search.folders import blob
from portal.search.folders.boilerplate import is_boilerplate
from portal.search.folders.pages import Pages, PageSets, as_matrix, rows_of
from portal.search.folders.table import DAMPED, Numbers, Table, Values, ranks_of, spread
from portal.search.folders.topics import STANDING_OUT, TITLE_STRENGTH

MOST_CANDIDATES = 112  # the strongest; more cost time and name only the smallest folders
# A page that has the words of a phrase is taken to have the phrase, if this share of such do.
TRUSTED_SHARE = 0.4
FULL_FIT = 255
USED_FIT = 140  # the least for a page that uses the phrase; with as much, a page is about it

# What makes one label more appealing than another that fits as well.
SEVERAL_WORDS = 1.6
IN_A_TITLE = 1.3
WITH_THE_QUERY = 1.2

# To narrow a search, a phrase must stand out in some page, and a single word more so.
WORD_STANDING_OUT = TITLE_STRENGTH + STANDING_OUT

_PLACES = np.arange(1, blob.PHRASES + 1, dtype=np.uint8)


class Candidates:
    """Phrases that several pages use, that are not the query, and that are no site's boilerplate.

    A page's fit to one is 0 where it lacks a word, and FULL_FIT where they are its weightiest.
    """

    def __init__(self, table: Table, sites: Numbers, blobs: Sequence[bytes]) -> None:
        self._blobs = blobs
        chosen = _choose(table, sites)
        ranks = ranks_of(chosen, len(table.users))[table.phrases]
        terms = table.phrase_terms[:, chosen]
        length = (terms > 0).sum(axis=0)
        is_topical = table.is_topical[terms]
        self._topical_terms = (terms * is_topical).T.tolist()

        # The matrices are [candidate, page].
        self._places = spread(_PLACES, ranks, len(chosen))  # from 1; 0 where it is not used
        is_used = self._places > 0
        fit = _prominence(table, terms)
        holders = (fit > 0).sum(axis=1, dtype=np.uint16)
        is_trusted = (length == 1) | (table.users[chosen] >= TRUSTED_SHARE * holders)
        fit *= is_used | is_trusted[:, None]
        fit = np.maximum(fit, is_used * np.uint8(USED_FIT))
        self._fit = fit.astype(np.float32)
        self._total_fit = self._fit.sum(axis=1)
        self._emphasis = spread(table.strengths, ranks, len(chosen))
        strongest = self._emphasis.max(axis=1)
        self._emphasis *= self._fit

        # These are by candidate.
        self.users = PageSets(is_used)  # the pages that have it as a phrase
        self.holders = PageSets(fit)  # those that it fits at all
        self.pages_about = PageSets(fit >= USED_FIT)
        needed = np.where(length > 1, STANDING_OUT, WORD_STANDING_OUT)
        self._stands_out = strongest >= DAMPED[needed]
        self._appeal = (
            np.where(length > 1, SEVERAL_WORDS, 1)
            * np.where(strongest >= DAMPED[TITLE_STRENGTH], IN_A_TITLE, 1)
            * np.where(is_topical.sum(axis=0) < length, WITH_THE_QUERY, 1)
        )

    def best_names(self, groups: Sequence[Pages], most: int) -> list[list[int]]:
        """For each group: those that fit most of it and least of the rest, and that it stresses."""
        members = as_matrix(groups, len(self._blobs))
        fit, emphasis = members @ self._fit.T, members @ self._emphasis.T
        return _best(fit * np.sqrt(emphasis * fit / self._total_fit) * self._appeal, most)

    def best_parts(self, groups: Sequence[Pages], most: int) -> list[list[int]]:
        """For each group: those that some of its pages, and few others, give pride of place."""
        emphasis = as_matrix(groups, len(self._blobs)) @ self._emphasis.T
        return _best(emphasis * (self._stands_out * self._appeal**2 / self._total_fit**0.5), most)

    def meaning(self, candidate: int) -> frozenset[int]:
        """Its terms, less those of the query."""
        return frozenset(filter(None, self._topical_terms[candidate]))

    def spellings(self, candidate: int, users: Pages) -> Iterator[tuple[int, str]]:
        """Each of these pages, and how it spells the phrase."""
        for row in rows_of(users):
            yield row, blob.spelling(self._blobs[row], self._places.item(candidate, row))


def _choose(table: Table, sites: Numbers) -> Numbers:
    says_something = table.is_topical[table.phrase_terms].any(axis=0)
    (shared,) = ((table.users > 1) & says_something).nonzero()
    support = np.bincount(table.phrases.ravel(), table.strengths.ravel())[shared]
    support[is_boilerplate(table, shared, sites)] = 0
    best = np.argsort(-support, kind="stable")[: min(MOST_CANDIDATES, np.count_nonzero(support))]
    return shared[best]


def _prominence(table: Table, terms: Numbers) -> NDArray[np.uint8]:
    """[candidate, page]: the weight of its least word, against that of the page's weightiest."""
    is_topical = table.is_topical[table.terms]
    heaviest = (table.weights * is_topical).max(axis=1, keepdims=True, initial=1)
    fits = np.where(is_topical, table.weights * (FULL_FIT / heaviest), FULL_FIT).astype(np.uint8)
    ranks = ranks_of(terms.ravel(), len(table.is_topical))
    by_term = spread(fits, ranks[table.terms], terms.size)
    by_term[terms.ravel() == 0] = FULL_FIT  # the places that a short phrase leaves unused
    return by_term[ranks[terms]].min(axis=0)


def _best(scores: Values, most: int) -> list[list[int]]:
    """For each row, the columns with the highest scores above zero."""
    order = np.argsort(-scores, axis=1, kind="stable")[:, :most].tolist()
    counts = (scores > 0).sum(axis=1).tolist()
    return [best[:count] for best, count in zip(order, counts, strict=True)]
