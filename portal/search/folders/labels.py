"""The phrases that could name a folder, and how well each fits each page."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from portal.search.folders import blob
from portal.search.folders.table import Numbers, Table

SURE = 24
FULL_WEIGHT = 72
LONG_BONUS = 1.5


class Labels:
    def __init__(self, table: Table, blobs: Sequence[bytes]) -> None:
        self._blobs = blobs
        count = len(blobs)
        phrases = table.phrases.ravel()
        users = np.bincount(phrases)
        sure = np.bincount(phrases, np.minimum(table.strengths.ravel(), SURE)) / SURE
        example = np.zeros(len(users), np.intp)
        example[phrases] = np.arange(len(phrases))
        terms = table.phrase_terms.reshape(blob.PHRASE_TERMS, -1)[:, example]
        kept = np.flatnonzero((users > 1) & (sure > 1) & table.is_topical[terms].any(axis=0))
        terms = terms[:, kept]
        self.terms = terms
        self.is_topical = table.is_topical
        column = np.full(len(users), len(kept))
        column[kept] = np.arange(len(kept))
        self._columns = column[table.phrases]
        pages = np.arange(count)[:, None]
        strengths = np.zeros((count, len(kept) + 1), np.uint8)
        strengths[pages, self._columns] = table.strengths
        self.strengths = strengths[:, :-1]
        weights = np.zeros((len(table.is_topical), count), np.uint8)
        weights[table.terms, pages] = table.weights
        weights[0] = 255
        self.weights = np.ascontiguousarray(weights[terms].min(axis=0).T)
        self.length = (terms > 0).sum(axis=0)
        self.has = self.weights > 0
        self.uses = self.strengths > 0
        self.holders = self.has.sum(axis=0)
        self.trust = np.where(self.length > 1, np.minimum(1, 1.5 * users[kept] / self.holders), 1)
        self.fit = np.where(self.uses, 1, self.has * self.trust)
        self.total = self.fit.sum(axis=0)

    def scores(self, group: Numbers):
        inside = self.fit[group].sum(axis=0)
        cover = inside / len(group)
        precision = inside / self.total
        weight = (np.minimum(self.weights[group], FULL_WEIGHT) * self.fit[group]).mean(
            axis=0
        ) / FULL_WEIGHT
        strength = self.strengths[group].mean(axis=0) / SURE
        score = weight * np.sqrt(strength * precision) * np.where(self.length > 1, LONG_BONUS, 1)
        return score * (self.uses[group].sum(axis=0) > 1), cover

    def topical(self, label):
        return frozenset(t for t in self.terms[:, label].tolist() if self.is_topical[t])

    def spell(self, label: int, pages: Numbers) -> str:
        rows, places = np.nonzero(self._columns[pages] == label)
        found = Counter(blob.spellings(self._blobs[p])[i] for p, i in zip(pages[rows], places))
        return found.most_common(1)[0][0]
