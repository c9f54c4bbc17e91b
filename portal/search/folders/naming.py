"""Naming groups of pages, each by a phrase that fits most of it."""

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
FULLER_SHARE = 0.6  # of a word's pages must have a longer phrase, for it to take the word's place
# In a folder, each page that lacks the label needs one that has it. A short page may well be on a
# topic without naming it, so it needs only this much of one.
SHORT_STRANGER = 0.33
SITE_SHARE = 0.25  # of a site's pages in a group must have the label, for the others to stay
SITE_PAGES = 3  # fewer tell nothing of a site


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
    sites: Sequence[Pages]  # the long pages of each

    def name(self, groups: Sequence[Pages]) -> list[Topic]:
        """Name the largest groups. What a label does not stretch to is named in its turn."""
        topics: dict[str, Topic] = {}
        smallest = 2 if len(self.alike) <= PAIRS_UP_TO else 3
        waiting = [group for group in groups if group.bit_count() >= smallest]
        names: dict[Pages, list[int]] = {}
        while waiting and len(topics) < MOST_FOLDERS:
            waiting.sort(key=int.bit_count)
            if waiting[-1] not in names:  # scoring many groups costs little more than one
                new = [group for group in waiting if group not in names]
                names.update(zip(new, self.candidates.best_names(new, NAMES_TRIED), strict=True))
            group = waiting.pop()
            if label := self._first_label(names[group], group):
                pages = self._stretch(self.candidates.holders[label.candidate] & group, group)
                topics.setdefault(label.key, Topic(label)).pages |= pages
                if (group ^ pages).bit_count() >= smallest:
                    waiting.append(group ^ pages)
        # Leave no page in "Other" that is plainly about a folder's label.
        strays = ~sum(topic.pages for topic in topics.values())
        for topic in topics.values():
            topic.pages |= strays & self.candidates.pages_about[topic.label.candidate]
            strays &= ~topic.pages
        return [topic for topic in topics.values() if topic.pages.bit_count() >= smallest]

    def _first_label(self, names: Sequence[int], group: Pages) -> Label | None:
        """A label that is already given joins the group to that folder."""
        for candidate in (*self._fuller_names(names, group), *names):
            same = self.labels.meaning_the_same(candidate)
            if same and self.candidates.holders[same.candidate] & group:
                return same
            if label := self.labels.give(candidate, group):
                return label
        return None

    def _fuller_names(self, names: Sequence[int], group: Pages) -> list[int]:
        """Those that add a word to the best, and that most of its pages have: "cat", "big cat"."""
        if not names:
            return []
        holders, meaning = self.candidates.holders, self.candidates.meaning
        words, needed = meaning(names[0]), FULLER_SHARE * (holders[names[0]] & group).bit_count()
        return [
            name
            for name in names[1:]
            if meaning(name) > words and (holders[name] & group).bit_count() >= needed
        ]

    def _stretch(self, holders: Pages, group: Pages) -> Pages:
        """The pages that have the label, and the closest of those that lack it."""
        for site in filter((group ^ holders).__and__, self.sites):
            # A site's pages that hardly ever have it are about something else, however alike.
            count = (site & group).bit_count()
            if count >= SITE_PAGES and (site & holders).bit_count() < SITE_SHARE * count:
                group &= holders | ~site
        if 2 * holders.bit_count() >= group.bit_count():
            return group
        strangers = np.array(list(rows_of(group ^ holders)))
        closeness = self.alike[list(rows_of(holders))].sum(axis=0)
        strangers = strangers[np.argsort(-closeness[strangers], kind="stable")]
        needs = np.where(self.is_long[strangers], 1, SHORT_STRANGER).cumsum()
        return holders | from_rows(strangers[needs <= holders.bit_count()].tolist())
