"""The link index: each URL's links, and the anchor text that they add up to."""

import struct
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from xxhash import xxh3_64_intdigest

from portal.corpus import changes
from portal.corpus.models import Anchor, Outlinks
from portal.extraction.document import Link
from portal.frontier.models import State, Url
from portal.net.urls import id_of
from portal.runtime import bulk


@dataclass(slots=True)
class LinkSet:
    """One URL's links, ready to be written."""

    domain: str
    endorsed: bytes
    unendorsed: bytes
    anchors: dict[int, tuple[int, str, str]]  # by Anchor id: target, domain and text


def pack(ids: Collection[int]) -> bytes:
    return struct.pack(f"<{len(ids)}q", *sorted(ids))


def unpack(blob: bytes | memoryview) -> Sequence[int]:
    return struct.unpack(f"<{len(blob) // 8}q", blob)


def gather(address: str, domain: str, links: Iterable[Link]) -> LinkSet:
    endorsed, unendorsed, anchors = set(), set(), {}
    for url, text, is_endorsed in links:
        if url == address:
            continue
        target = id_of(url)
        if not is_endorsed:
            unendorsed.add(target)
            continue
        endorsed.add(target)
        if text:
            anchor = xxh3_64_intdigest(f"{domain} {text}".encode(), target) >> 1
            anchors[anchor] = (target, domain, text)
    return LinkSet(domain, pack(endorsed), pack(unendorsed - endorsed), anchors)


def replace(link_sets: Mapping[int, LinkSet]) -> list[int]:
    """Put these links in place of their sources' old ones. Returns the sources that differ."""
    old = {row.pk: row for row in Outlinks.objects.filter(pk__among=link_sets)}
    tally = _Tally()
    rows = []
    for source, new in link_sets.items():
        before = old.get(source)
        blobs = (new.endorsed, new.unendorsed, pack(new.anchors))
        if before and blobs == (before.endorsed, before.unendorsed, before.anchors):
            continue
        voting = before.voting if before else True
        rows.append((source, new.domain, *blobs, voting))
        tally.add(new, voting)
        if before:
            tally.take_away(before)
    fields = ["source", "domain", "endorsed", "unendorsed", "anchors", "voting"]
    bulk.insert(Outlinks, fields, rows, key=["source"], replace=fields[1:])
    tally.save()
    return [row[0] for row in rows]


def remove(source_ids: Collection[int]) -> None:
    tally = _Tally()
    rows = Outlinks.objects.filter(pk__among=source_ids)
    for row in rows:
        tally.take_away(row)
    bulk.delete(rows)
    tally.save()


def set_voting(source_ids: Collection[int], voting: bool) -> None:
    """Count these pages' anchor text, or stop counting it."""
    tally = _Tally()
    rows = Outlinks.objects.filter(pk__among=source_ids, voting=not voting)
    count = tally.votes.update if voting else tally.votes.subtract
    for anchors in rows.values_list("anchors", flat=True):
        count(unpack(anchors))
    rows.update(voting=voting)
    tally.save()


class _Tally:
    """What a batch adds to, and takes from, the Anchor rows."""

    def __init__(self) -> None:
        self.votes: Counter[int] = Counter()
        self.holders: Counter[int] = Counter()
        self.described: dict[int, tuple[int, str, str]] = {}

    def add(self, links: LinkSet, voting: bool) -> None:
        self.described.update(links.anchors)
        self.holders.update(links.anchors.keys())
        if voting:
            self.votes.update(links.anchors.keys())

    def take_away(self, row: Outlinks) -> None:
        anchors = unpack(row.anchors)
        self.holders.subtract(anchors)
        if row.voting:
            self.votes.subtract(anchors)

    def save(self) -> None:
        votes, holders = self.votes, self.holders
        touched = {i for i in votes.keys() | holders.keys() if votes.get(i) or holders.get(i)}
        if not touched:
            return
        stored = Anchor.objects.filter(id__among=touched)
        updated, emptied, targets = [], [], set()
        for anchor, target, pages, held in stored.values_list("id", "target", "pages", "holders"):
            touched.remove(anchor)
            counts = (pages + votes.get(anchor, 0), held + holders.get(anchor, 0))
            if counts[1]:
                updated.append((*counts, anchor))
            else:
                emptied.append(anchor)
            if counts[0].bit_length() != pages.bit_length():  # ranking sees no finer steps
                targets.add(target)
        new = [(i, *self.described[i], votes.get(i, 0), holders[i]) for i in sorted(touched)]
        bulk.update(Anchor, ["pages", "holders"], updated)
        bulk.insert(Anchor, ["id", "target", "domain", "text", "pages", "holders"], new)
        if emptied:
            bulk.delete(Anchor.objects.filter(id__among=emptied))

        targets.update(row[1] for row in new)
        read = (State.INDEXED, State.DUPLICATE, State.REDIRECT)
        concerned = Url.objects.filter(id__among=targets, state__in=read)
        changes.note(concerned.values_list("id", flat=True), can_wait=True)
