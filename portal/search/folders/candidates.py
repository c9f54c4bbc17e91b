"""The phrases that could name a folder, and how well each fits each page."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from portal.search.folders import blob
from portal.search.folders.table import DAMPED, Numbers, Table, Values
from portal.search.folders.topics import TITLE_STRENGTH

MOST_CANDIDATES = 300  # the strongest; more costs time and names only the smallest folders
# A page that has the words of a phrase is taken to have the phrase, if this share of such do.
TRUSTED_SHARE = 0.4
CLEAR_FIT = 0.5  # a page with a better fit is plainly about the phrase

# What makes one label more appealing than another that fits as well.
SEVERAL_WORDS = 1.6
IN_A_TITLE = 1.3
WITH_THE_QUERY = 1.2

# A phrase is a site's boilerplate if this many of its pages have it, all to the same degree.
TEMPLATE_PAGES = 3
TEMPLATE_SPREAD = 0.03  # the variance of the strengths that still counts as the same
TEMPLATE_SHARE = 0.8  # of the site's results, for a phrase that is in titles or in short pages

_IN_TITLE = DAMPED[TITLE_STRENGTH]


class Candidates:
    """Phrases that several pages use, are not the query, and are no site's boilerplate.

    A page's `fit` to one is from 0, where it lacks a word, to 1, where they are its weightiest.
    """

    def __init__(self, table: Table, sites: Numbers, blobs: Sequence[bytes]) -> None:
        self._blobs = blobs
        self.is_long = table.is_long
        chosen, terms = _choose(table, sites)
        self.count = len(chosen)
        columns = np.full(table.phrases.max() + 1, self.count)
        columns[chosen] = np.arange(self.count)
        self._columns = columns[table.phrases]  # [page, place]
        self._topical_terms = (terms * table.is_topical[terms]).T

        strengths = np.zeros((len(blobs), self.count + 1), np.float32)
        strengths[np.arange(len(blobs))[:, None], self._columns] = table.strengths
        self.strengths = strengths[:, :-1]  # [page, candidate], as are the next two
        uses = self.strengths > 0
        self.fit = _prominence(table, terms)
        length = np.count_nonzero(terms, axis=0)
        users = np.bincount(self._columns.ravel())[: self.count]
        self.fit *= uses | (length == 1) | (users >= TRUSTED_SHARE * (self.fit > 0).sum(axis=0))
        self.is_clear = uses | (self.fit > CLEAR_FIT)

        self.total_fit = self.fit.sum(axis=0)
        self.appeal = (
            np.where(length > 1, SEVERAL_WORDS, 1)
            * np.where(self.strengths.max(axis=0) >= _IN_TITLE, IN_A_TITLE, 1)
            * np.where(np.count_nonzero(self._topical_terms, axis=1) < length, WITH_THE_QUERY, 1)
        )

    def meaning(self, candidate: int) -> frozenset[int]:
        """Its terms, less those of the query."""
        return frozenset(self._topical_terms[candidate].tolist()) - {0}

    def spellings(self, candidate: int, pages: Numbers, most: int) -> list[tuple[int, str]]:
        """Some of the pages that use it, and how each spells it."""
        rows, places = (self._columns[pages] == candidate).nonzero()
        found = zip(pages[rows[:most]].tolist(), places.tolist(), strict=False)
        return [(page, blob.spellings(self._blobs[page])[place]) for page, place in found]


def _choose(table: Table, sites: Numbers) -> tuple[Numbers, Numbers]:
    """The numbers of the phrases that are candidates, and their terms as [word, candidate]."""
    phrases = table.phrases.ravel()
    users = np.bincount(phrases)
    an_entry = np.zeros(len(users), np.intp)
    an_entry[phrases] = np.arange(len(phrases))
    terms = table.phrase_terms.reshape(blob.PHRASE_TERMS, -1).take(an_entry, axis=1)
    is_fit = (users > 1) & table.is_topical[terms].any(axis=0)
    chosen = np.flatnonzero(is_fit & ~_is_boilerplate(table, sites, users, an_entry))
    support = np.bincount(phrases, table.strengths.ravel())[chosen]
    chosen = chosen[np.argsort(-support, kind="stable")[:MOST_CANDIDATES]]
    return chosen, terms[:, chosen]


def _is_boilerplate(
    table: Table, sites: Numbers, users: Numbers, an_entry: Numbers
) -> NDArray[np.bool_]:
    """A template puts the same words in each page of a site; writers mention a topic unevenly."""
    phrases, strengths = table.phrases.ravel(), table.strengths.ravel()

    def mean(values: NDArray[np.generic]) -> NDArray[np.float64]:
        return np.bincount(phrases, values) / np.maximum(users, 1)

    site_of_entry = sites.repeat(blob.PHRASES)
    site = site_of_entry[an_entry]
    strength = mean(strengths)
    is_even = mean(strengths**2) - strength**2 < TEMPLATE_SPREAD
    in_one_site = mean(site_of_entry != site[phrases]) == 0
    in_passing = (strength < 0.99 * _IN_TITLE) & (mean(table.is_long.repeat(blob.PHRASES)) > 0.5)
    all_over = users >= TEMPLATE_SHARE * np.bincount(sites)[site]
    return (users >= TEMPLATE_PAGES) & in_one_site & is_even & (in_passing | all_over)


def _prominence(table: Table, terms: Numbers) -> Values:
    """[page, candidate]: the weight of its least word, against that of the page's weightiest."""
    is_topical = table.is_topical[table.terms]
    heaviest = (table.weights * is_topical).max(axis=1, keepdims=True, initial=1)
    shares = np.where(is_topical, table.weights / heaviest, np.float32(1))
    rows = np.zeros(len(table.is_topical), np.intp)  # row 0 is for the terms of no candidate
    rows[terms.ravel()] = np.arange(1, terms.size + 1)
    by_term = np.zeros((terms.size + 1, len(shares)), np.uint8)
    by_term[rows[table.terms], np.arange(len(shares))[:, None]] = shares * 255
    by_term[rows[0]] = 255
    least = np.ascontiguousarray(by_term[rows[terms]].min(axis=0).T)
    return least * np.float32(1 / 255)
