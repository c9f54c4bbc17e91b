"""Handing out the labels of one search, so that no two say the same thing."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from portal.search.folders.candidates import Candidates
from portal.search.folders.pages import Pages
from portal.search.folders.tree import OTHER_KEY
from portal.text import tokens

FEWEST_USERS = 2  # of a folder's own pages have to use its label as a phrase
WINNING_VOTES = 2  # the first spelling that this many pages have is taken
CAPITALS_VOTE = 0.2  # a word in capitals is more often a heading's style than an acronym
COGNATE_RATIO = 80  # out of 100: "filtre" and "filter" are one word, "cars" and "cats" are two


class Label(NamedTuple):
    candidate: int
    text: str
    key: str
    language: str
    meaning: frozenset[int]


class Labels:
    """The labels given so far."""

    def __init__(
        self, candidates: Candidates, languages: Sequence[str], query: Sequence[str]
    ) -> None:
        self._candidates = candidates
        self._languages = languages
        self._query = "-".join(query)
        self.spent: set[int] = set()  # the candidates that have been given
        self._by_meaning: dict[frozenset[int], Label] = {}
        self._by_term: dict[int, list[Label]] = {}
        self._by_initials: dict[str, list[Label]] = {}  # the first letters, which cognates share

    def meaning_the_same(self, candidate: int) -> Label | None:
        return self._by_meaning.get(self._candidates.meaning(candidate))

    def give(self, candidate: int, pages: Pages, parent: Label | None = None) -> Label | None:
        """The candidate as these pages spell it, unless it repeats the query or another label."""
        users = self._candidates.users[candidate] & pages
        if users.bit_count() < FEWEST_USERS:
            return None
        meaning = self._candidates.meaning(candidate)
        if self._overlaps(meaning, parent):
            return None
        row, text = self._spell(candidate, users)
        label = Label(candidate, text, "-".join(tokens.words(text)), self._languages[row], meaning)
        if label.key == OTHER_KEY or self._has_twin(label):
            return None
        self.spent.add(candidate)
        self._by_meaning[meaning] = label
        self._by_initials.setdefault(label.key[:2], []).append(label)
        for term in meaning:
            self._by_term.setdefault(term, []).append(label)
        return label

    def _overlaps(self, meaning: frozenset[int], parent: Label | None) -> bool:
        """Only a label's children may add words to it: "Cache", and within it "Page cache"."""
        for term in meaning:
            for other in self._by_term.get(term, ()):
                if meaning <= other.meaning or (other.meaning < meaning and other is not parent):
                    return True
        return False

    def _spell(self, candidate: int, users: Pages) -> tuple[int, str]:
        """The usual spelling, and a page that has it."""
        votes: dict[str, float] = {}
        rows = {}
        for row, text in self._candidates.spellings(candidate, users):
            votes[text] = votes.get(text, 0) + (CAPITALS_VOTE if text.isupper() else 1)
            rows[text] = row
            if votes[text] >= WINNING_VOTES:
                break
        text = max(votes, key=lambda text: (votes[text], text))  # small letters win a tie
        return rows[text], text

    def _has_twin(self, label: Label) -> bool:
        """Whether it is the query or another label, but for the spelling of another language."""
        is_as_long = label.key.count("-") == self._query.count("-")
        if is_as_long and _are_cognates(label.key, self._query):
            return True
        return any(
            label.key == other.key
            or (label.language != other.language and _are_cognates(label.key, other.key))
            for other in self._by_initials.get(label.key[:2], ())
        )


def _are_cognates(one: str, other: str) -> bool:
    return (
        one[:2] == other[:2]
        and fuzz.ratio(one.removesuffix("s"), other.removesuffix("s")) >= COGNATE_RATIO
    )
