"""Counting the lexicon.

A batch of pages writes one packed tally. Merging many tallies at once then touches each word's
row once, where the batches would have touched it once each.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

import orjson
from django.db.models import Count, Q

from portal.corpus import vocabulary
from portal.corpus.models import Content, PageText, Standing
from portal.corpus.models.lexicon import Tally, Uncounted, Word
from portal.runtime import bulk
from portal.runtime.compression import compress, decompress
from portal.text.tokens import fold

PageWords = tuple[int, str, str]  # a page's id, title and main text

TALLIES_WORTH_MERGING = 150  # fewer wait for more, unless they remove words
WORDS_PER_MERGE = 50_000  # bounds a merge's memory, and how long it holds the write lock
PAGES_PER_RECOUNT = 200  # read at once
_ID_SPACE = 1 << 63


def update(added: Iterable[PageWords], removed: Iterable[PageWords]) -> None:
    """Count pages in and out, in the transaction that saves, deletes, bans or restores them."""
    added, removed = list(added), list(removed)
    if not added and not removed:
        return
    # A recount will count the pages ahead of it as they are when it gets there.
    for first, last in Uncounted.objects.values_list("first", "last"):
        added = [page for page in added if not first <= page[0] <= last]
        removed = [page for page in removed if not first <= page[0] <= last]
    _tally(added, removed).save()


def merge(everything: bool) -> None:
    """Apply the tallies: all of them, or only if they are many or one of them cannot wait."""
    waiting = Tally.objects.aggregate(all=Count("id"), urgent=Count("id", Q(can_wait=False)))
    if not (everything or waiting["urgent"] or waiting["all"] >= TALLIES_WORTH_MERGING):
        return
    left = waiting["all"]
    while left > 0 and (merged := _merge_oldest()):
        left -= merged


def start_recount(parts: int) -> list[int]:
    """Empty the lexicon, and cut the page ids into ranges. Pass each one's id to `recount`."""
    edges = [_ID_SPACE * part // parts for part in range(parts + 1)]
    with bulk.writing():
        for table in (Tally, Uncounted, Word):
            table.objects.all().delete()
        return [
            Uncounted.objects.create(first=edges[part], last=edges[part + 1] - 1).pk
            for part in range(parts)
        ]


def recount(range_id: int) -> None:
    """Tally what is left of a range. It may run twice, be interrupted, or run during a crawl."""
    remaining = Uncounted.objects.filter(pk=range_id)
    while span := remaining.first():
        texts = PageText.objects.exclude(page__standing=Standing.BANNED).order_by("pk")
        texts = texts.filter(pk__gte=span.first, pk__lte=span.last)[:PAGES_PER_RECOUNT]
        rows = list(texts.values_list("pk", "digest", "page__title", "packed"))
        tally = _tally([(pk, title, Content.unpack(text).text) for pk, _, title, text in rows], [])
        with bulk.writing():
            unchanged = list(texts.values_list("pk", "digest")) == [row[:2] for row in rows]
            if not unchanged or not remaining.filter(first=span.first).exists():
                continue
            tally.save()
            if len(rows) < PAGES_PER_RECOUNT or rows[-1][0] == span.last:
                remaining.delete()
            else:
                remaining.update(first=rows[-1][0] + 1)


def _tally(added: list[PageWords], removed: list[PageWords]) -> Tally:
    changes = Counter(_count(added))
    changes.subtract(_count(removed))
    return Tally(packed=compress(orjson.dumps(changes)), can_wait=not removed)


def _count(pages: list[PageWords]) -> dict[str, int]:
    counts = vocabulary.count_spellings(f"{title}\n{text}" for _, title, text in pages)
    return counts | {"": len(pages)}


def _merge_oldest() -> int:
    """Add up the oldest tallies outside the write lock, then apply them. Returns how many."""
    changes, ids = Counter[str](), []
    for tally in _tallies():
        changes.update(orjson.loads(decompress(tally.packed)))
        ids.append(tally.pk)
        if len(changes) >= WORDS_PER_MERGE:
            break
    # Sorted, the rows are written along the index instead of all over it.
    rows = [
        (fold(spelling), spelling, changes[spelling])
        for spelling in sorted(changes)
        if changes[spelling] and vocabulary.is_worth_suggesting(spelling)
    ]
    with bulk.writing():
        merged = Tally.objects.filter(id__among=ids)
        if merged.count() == len(ids):  # or else another process was quicker
            merged.delete()
            key = ["folded", "spelling"]
            bulk.insert(Word, [*key, "pages"], rows, key=key, add=["pages"])
            lessened = [folded for folded, _, change in rows if change < 0]
            Word.objects.filter(folded__among=lessened, pages__lte=0).delete()
    return len(ids)


def _tallies() -> Iterator[Tally]:
    """In order, so that a page's words are never taken away before they were added."""
    last = 0
    while some := list(Tally.objects.filter(pk__gt=last).order_by("pk")[:10]):
        yield from some
        last = some[-1].pk
