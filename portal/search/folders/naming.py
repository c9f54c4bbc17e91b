"""Naming groups of pages, dividing the large ones, and finding what else would narrow a search."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from portal.search.folders.candidates import Candidates
from portal.search.folders.labels import Label, Labels
from portal.search.folders.pages import Pages, from_rows, rows_of
from portal.search.folders.table import Values

MOST_FOLDERS = 12
PAIRS_UP_TO = 60  # with more results than this, a folder needs three pages rather than two
NAMES_TRIED = 5  # for one group, before it is left in "Other"
# In a folder, each page that lacks the label needs one that has it. A short page may well be on a
# topic without naming it, so it needs only this much of one.
SHORT_STRANGER = 0.33

DIVIDED_FROM = 16  # pages in a folder
PARTS_TRIED = 30
MOST_CHILDREN = 8
MOST_RELATED = 6
SMALLEST_PART = 3
LARGEST_PART = 0.6  # of the whole: more would hardly narrow it
OWN_SHARE = 0.6  # of the pages about a child's label, those that its siblings must have left to it


@dataclass(slots=True)
class Topic:
    label: Label
    pages: Pages = 0
    children: list["Topic"] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Namer:
    candidates: Candidates
    labels: Labels
    alike: Values
    is_long: NDArray[np.bool_]

    def name(self, groups: Sequence[Pages]) -> list[Topic]:
        """Name the largest groups. What a label does not stretch to is named in its turn."""
        topics: dict[str, Topic] = {}
        waiting = self._with_names(groups)
        while waiting and len(topics) < MOST_FOLDERS:
            waiting.sort(key=lambda each: each[0].bit_count())
            group, names = waiting.pop()
            if label := self._first_label(names, group):
                pages = self._stretch(label, group)
                topics.setdefault(label.key, Topic(label)).pages |= pages
                waiting += self._with_names([group ^ pages])
        # Leave no page in "Other" that is plainly about a folder's label.
        strays = ~sum(topic.pages for topic in topics.values())
        for topic in topics.values():
            topic.pages |= strays & self.candidates.pages_about[topic.label.candidate]
            strays &= ~topic.pages
        return list(topics.values())

    def divide(self, topics: Sequence[Topic]) -> None:
        """Give children to the large topics. Among pages this alike, the label comes first."""
        large = [topic for topic in topics if topic.pages.bit_count() >= DIVIDED_FROM]
        parts = self.candidates.best_parts([topic.pages for topic in large], PARTS_TRIED)
        for topic, best in zip(large, parts, strict=True):
            free = topic.pages
            for candidate in best:
                part = self._fair_part(candidate, topic.pages)
                pages = part & free
                if pages.bit_count() < max(SMALLEST_PART, OWN_SHARE * part.bit_count()):
                    continue
                if label := self.labels.give(candidate, pages, topic.label):
                    topic.children.append(Topic(label, pages))
                    free ^= pages
                    if len(topic.children) == MOST_CHILDREN:
                        break

    def related_terms(self) -> list[str]:
        """The best phrases that name no folder."""
        everything = (1 << len(self.alike)) - 1
        related = []
        for candidate in self.candidates.best_parts([everything], 2 * PARTS_TRIED)[0]:
            if label := self.labels.give(candidate, self._fair_part(candidate, everything)):
                related.append(label.text)
                if len(related) == MOST_RELATED:
                    break
        return related

    def _with_names(self, groups: Sequence[Pages]) -> list[tuple[Pages, list[int]]]:
        smallest = 2 if len(self.alike) <= PAIRS_UP_TO else 3
        groups = [group for group in groups if group.bit_count() >= smallest]
        if not groups:
            return []
        return list(zip(groups, self.candidates.best_names(groups, NAMES_TRIED), strict=True))

    def _first_label(self, names: Sequence[int], group: Pages) -> Label | None:
        """A label that is already given joins the group to that folder."""
        for candidate in names:
            same = self.labels.meaning_the_same(candidate)
            if same and self.candidates.holders[same.candidate] & group:
                return same
            if label := self.labels.give(candidate, group):
                return label
        return None

    def _stretch(self, label: Label, group: Pages) -> Pages:
        """The pages that have the label, and the closest of those that lack it."""
        holders = self.candidates.holders[label.candidate] & group
        if 2 * holders.bit_count() >= group.bit_count():
            return group
        strangers = np.array(list(rows_of(group ^ holders)))
        closeness = self.alike[list(rows_of(holders))].sum(axis=0)
        strangers = strangers[np.argsort(-closeness[strangers], kind="stable")]
        needs = np.where(self.is_long[strangers], 1, SHORT_STRANGER).cumsum()
        return holders | from_rows(strangers[needs <= holders.bit_count()].tolist())

    def _fair_part(self, candidate: int, whole: Pages) -> Pages:
        """The pages about the candidate, unless they are too few or too many to be worth a click."""
        part = self.candidates.pages_about[candidate] & whole
        return part if SMALLEST_PART <= part.bit_count() <= LARGEST_PART * whole.bit_count() else 0
