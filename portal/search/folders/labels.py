"""Handing out the labels of one search, so that no two say the same thing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from portal.search.folders.candidates import Candidates
from portal.search.folders.table import Numbers
from portal.search.folders.tree import OTHER_KEY
from portal.text import tokens

SPELLINGS_COMPARED = 5
COGNATE_RATIO = 80  # out of 100: "filtre" and "filter" are one word, "Cars" and "Cats" are two


class Label(NamedTuple):
    candidate: int
    text: str
    key: str
    language: str
    meaning: frozenset[int]


def best_first(scores: NDArray[np.floating], most: int) -> Iterator[int]:
    """The candidates with the highest scores above zero."""
    best = np.argsort(-scores, kind="stable")[:most]
    return iter(best[scores[best] > 0].tolist())


class Labels:
    """The labels given so far."""

    def __init__(self, candidates: Candidates, languages: Sequence[str], query: Sequence[str]):
        self._candidates = candidates
        self._languages = languages
        self._query = "-".join(query)
        self._given: dict[str, Label] = {}

    def meaning_the_same(self, candidate: int) -> Label | None:
        meaning = self._candidates.meaning(candidate)
        return next((label for label in self._given.values() if label.meaning == meaning), None)

    def give(self, candidate: int, pages: Numbers, parent: Label | None = None) -> Label | None:
        """The candidate as these pages spell it, unless it repeats the query or another label.

        Only a label's children may add words to it: "Cache", and within it "Page cache".
        """
        meaning = self._candidates.meaning(candidate)
        for other in self._given.values():
            if meaning <= other.meaning or (other.meaning < meaning and other is not parent):
                return None
        page, text = self._spell(candidate, pages)
        key = "-".join(tokens.words(text))
        label = Label(candidate, text, key, self._languages[page], meaning)
        if key in self._given or key == OTHER_KEY or self._is_translation(label):
            return None
        self._given[key] = label
        return label

    def _spell(self, candidate: int, pages: Numbers) -> tuple[int, str]:
        """The usual spelling, in capitals only if it always is, and a page that has it."""
        found = self._candidates.spellings(candidate, pages, SPELLINGS_COMPARED)
        counts = Counter([text for _, text in found])
        return max(found, key=lambda each: (not each[1].isupper(), counts[each[1]]))

    def _is_translation(self, label: Label) -> bool:
        """Whether it is nearly the query, or nearly a label in another language."""
        others = [key for key, other in self._given.items() if other.language != label.language]
        if label.key.count("-") == self._query.count("-"):
            others.append(self._query)
        return bool(
            process.extractOne(label.key, others, scorer=fuzz.ratio, score_cutoff=COGNATE_RATIO)
        )
