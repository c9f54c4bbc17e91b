"""Groups of copies, as pages come and go.

Whether two pages are copies depends on those two alone, and a group is all that is joined by such
pairs. So the groups are the same in whatever order and batches the pages arrive.
"""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import NamedTuple

from portal.corpus.copy_index import Buckets, load_prints
from portal.corpus.fingerprints import Fingerprint
from portal.corpus.likeness import are_counterparts, are_near_copies, are_versions
from portal.corpus.models import Page
from portal.corpus.models.copies import Print
from portal.runtime import bulk


class Departure(NamedTuple):
    prints: dict[int, Fingerprint]  # of all the pages that were taken out
    groups: dict[int, int]  # the group that each of them was in, if any


def leave(page_ids: Collection[int]) -> Departure:
    """Take pages out of the index and of their groups; all of a group, if it might fall apart."""
    leaving = Print.objects.filter(page_id__among=page_ids, active=True)
    rows = list(leaving.values_list("pk", "group", "binds"))
    if not rows:
        return Departure({}, {})
    groups = {page: group for page, group, _ in rows if group is not None}
    broken = {groups[page] for page, _, binds in rows if binds}
    groups.update(_groups(group__among=broken))
    prints = load_prints({*groups, *(page for page, _, _ in rows)})
    buckets = Buckets(prints)
    buckets.discard(prints)
    buckets.save()
    Print.objects.filter(page_id__among=groups).update(group=None, binds=False)
    return Departure(prints, groups)


def join(newcomers: Mapping[int, Fingerprint], canonicals: Mapping[int, int]) -> set[int]:
    """Index pages and put them with their copies, and put any page with a credible canonical.

    Returns the pages that this brought into a group, or into another one.
    """
    buckets = Buckets(newcomers)
    stored = buckets.pages().union(canonicals, canonicals.values()).difference(newcomers)
    prints = {**load_prints(stored), **newcomers}
    groups, pairs = _Groups(stored), _Pairs(prints)
    for page in sorted(newcomers):
        twin = buckets.twin(page)
        if twin is not None:
            groups.link(page, twin)
            continue
        for other in buckets.neighbours(page):
            if groups.apart(page, other) and pairs.are_copies(page, other):
                groups.link(page, other)
        buckets.add(page)
    for page, other in canonicals.items():
        if groups.apart(page, other) and are_versions(prints[page], prints[other]):
            groups.link(page, other)
    buckets.save()
    return groups.save()


def _groups(**filters: Collection[int]) -> dict[int, int]:
    rows = Print.objects.filter(**filters).values_list("pk", "group")
    return {page: group for page, group in rows if group is not None}


class _Pairs:
    """Most batches have no near copy, and never need the pages' addresses."""

    def __init__(self, prints: Mapping[int, Fingerprint]) -> None:
        self._prints = prints

    def are_copies(self, page: int, other: int) -> bool:
        texts = self._prints[page], self._prints[other]
        return are_near_copies(*texts) and not are_counterparts(
            *texts, self._addresses[page], self._addresses[other]
        )

    @cached_property
    def _addresses(self) -> dict[int, str]:
        return dict(Page.objects.filter(pk__among=self._prints).values_list("pk", "address"))


class _Groups:
    """A union-find forest over the stored groups. A page that is a leaf of it binds nothing."""

    def __init__(self, stored: Collection[int]) -> None:
        self._parents = _groups(page_id__among=stored) if stored else {}
        self._stored = set(self._parents.values())
        self._grouped = set(self._parents)
        self._linked: set[int] = set()
        self._binding: set[int] = set()

    def apart(self, page: int, other: int) -> bool:
        return self._root(page) != self._root(other)

    def link(self, page: int, other: int) -> None:
        if page in self._linked or page in self._grouped:
            self._binding.add(page)
        self._binding.add(other)
        self._linked.update((page, other))
        # The lowest stored name wins, so that a large group is seldom renamed.
        winner, loser = sorted(
            (self._root(other), self._root(page)),
            key=lambda root: (root not in self._stored, root not in self._binding, root),
        )
        self._parents[loser] = winner

    def save(self) -> set[int]:
        moved = {page: self._root(page) for page in self._linked - self._grouped}
        if merged := [group for group in self._stored if self._root(group) != group]:
            members = _groups(group__among=merged)
            moved.update((page, self._root(group)) for page, group in members.items())
        bulk.update(Print, ["group"], [(group, page) for page, group in moved.items()])
        if self._binding:
            Print.objects.filter(page_id__among=self._binding, binds=False).update(binds=True)
        return set(moved)

    def _root(self, page: int) -> int:
        while (parent := self._parents.get(page, page)) != page:
            self._parents[page] = page = self._parents.get(parent, parent)
        return page
