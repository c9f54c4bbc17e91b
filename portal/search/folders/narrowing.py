"""What narrows a set of pages by one phrase: sub-folders, more folders and related terms.

Among pages that are all alike, or all unlike, groups mean little, so here the label comes first.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from portal.search.folders.candidates import Candidates
from portal.search.folders.labels import Label, Labels
from portal.search.folders.naming import MOST_FOLDERS, PAIRS_UP_TO, Topic
from portal.search.folders.pages import Pages

DIVIDED_FROM = 16  # pages in a folder
MOST_CHILDREN = 6
MOST_RELATED = 5
PARTS_TRIED = 16  # for one folder
RELATED_TRIED = 48  # more, since the best have gone to folders

FEWEST_USERS = 3
LARGEST_PART = 0.6  # of the whole: more would hardly narrow it
OWN_SHARE = 0.6  # of the pages about a label, those that its siblings must have left to it


@dataclass(frozen=True, slots=True)
class Narrower:
    candidates: Candidates
    labels: Labels
    everything: Pages

    def complete(self, topics: list[Topic]) -> list[str]:
        """Add topics for pages that have none, divide the large ones, and return related terms."""
        strays = self.everything ^ sum(topic.pages for topic in topics)
        large = [topic for topic in topics if topic.pages.bit_count() >= DIVIDED_FROM]
        wholes = [self.everything, strays, *(topic.pages for topic in large)]
        for_all, for_strays, *for_large = self.candidates.best_parts(wholes, RELATED_TRIED)

        more = self._carve(for_strays[:PARTS_TRIED], self.everything, strays)
        topics += islice(more, MOST_FOLDERS - len(topics))
        for topic, best in zip(large, for_large, strict=True):
            children = self._carve(best[:PARTS_TRIED], topic.pages, topic.pages, topic.label)
            topic.children += islice(children, MOST_CHILDREN)
        # Few results share few phrases, so two pages are enough for a term, as for a folder.
        fewest = 2 if self.everything.bit_count() <= PAIRS_UP_TO else FEWEST_USERS
        related = (
            self.labels.give(candidate, part)
            for candidate in for_all
            if (part := self._part(candidate, self.everything, fewest))
        )
        return [label.text for label in islice(filter(None, related), MOST_RELATED)]

    def _carve(
        self, best: Sequence[int], whole: Pages, free: Pages, parent: Label | None = None
    ) -> Iterator[Topic]:
        """Topics that do not overlap, from the free pages of the whole."""
        for candidate in best:
            if not (part := self._part(candidate, whole)):
                continue
            pages = part & free
            is_enough = pages.bit_count() >= max(FEWEST_USERS, OWN_SHARE * part.bit_count())
            if is_enough and (label := self.labels.give(candidate, pages, parent)):
                free ^= pages
                yield Topic(label, pages)

    def _part(self, candidate: int, whole: Pages, fewest: int = FEWEST_USERS) -> Pages:
        """The pages about the candidate, unless it is spent, too few use it, or too many."""
        if candidate in self.labels.spent:
            return 0
        if (self.candidates.users[candidate] & whole).bit_count() < fewest:
            return 0
        part = self.candidates.pages_about[candidate] & whole
        return part if part.bit_count() <= LARGEST_PART * whole.bit_count() else 0
