"""Putting pages into the document index, and taking them out."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime

from xxhash import xxh3_64_intdigest

from portal.corpus import changes, copies, lexicon, repository
from portal.corpus.models import Content, Page, PageText, Standing
from portal.extraction.document import Document
from portal.net.urls import id_of
from portal.runtime import bulk, marks


@dataclass(slots=True)
class Version:
    """One version of a page, ready to be written."""

    title: str
    language: str
    filetype: str
    word_count: int
    noarchive: bool
    nosnippet: bool
    canonical: int | None
    topics: bytes
    text: str
    packed: bytes
    digest: int

    @classmethod
    def of(cls, address: str, document: Document, word_count: int, topics: bytes) -> "Version":
        d = document
        packed = Content(d.description, d.text, d.margins, d.headings, d.emphasis).pack()
        canonical = id_of(d.canonical) if d.canonical and d.canonical != address else None
        flags = ("noarchive" in d.directives, "nosnippet" in d.directives)
        facts = (d.title, d.language, d.filetype, word_count, *flags, canonical, topics)
        digest = xxh3_64_intdigest(packed, xxh3_64_intdigest(repr(facts).encode())) >> 1
        return cls(*facts, d.text, packed, digest)


@dataclass(slots=True)
class Entry:
    address: str
    site_id: int
    domain: str
    response_id: int
    crawled_at: datetime
    version: Version


_FACTS = ["title", "language", "filetype", "word_count", "noarchive", "nosnippet", "canonical"]
_FIELDS = ["url", "address", "first_crawled_at", "crawled_at", "response", "site", "domain"]


def save(entries: Mapping[int, Entry]) -> dict[int, str | None]:
    """Write pages over their earlier versions, whose responses go.

    Returns those that differ, each with the main text that it had, or None if it is new.
    """
    stored = Page.objects.filter(pk__among=entries).values_list("pk", "response", "text__digest")
    before = {page_id: (response, digest) for page_id, response, digest in stored}
    same = {i for i, (_, digest) in before.items() if digest == entries[i].version.digest}
    differing = {i: entry for i, entry in entries.items() if i not in same}
    replaced = texts(before.keys() - same)

    rows = [
        (i, e.address, e.crawled_at, e.crawled_at, e.response_id, e.site_id, e.domain)  # noqa: RUF005
        + tuple(getattr(e.version, fact) for fact in (*_FACTS, "topics"))
        for i, e in differing.items()
    ]
    fields = [*_FIELDS, *_FACTS, "topics"]
    bulk.insert(Page, fields, rows, key=["url"], replace=fields[3:])
    packed = [(i, e.version.digest, e.version.packed) for i, e in differing.items()]
    bulk.insert(
        PageText, ["page", "digest", "packed"], packed, key=["page"], replace=["digest", "packed"]
    )
    bulk.update(Page, ["response"], [(entries[i].response_id, i) for i in same])
    confirm({i: entries[i].crawled_at for i in same})
    repository.discard([r for i, (r, _) in before.items() if r and r != entries[i].response_id])

    if differing:
        added = [(i, e.version.title, e.version.text) for i, e in differing.items()]
        lexicon.update(added, replaced)
        changes.note(differing)
        marks.record(marks.Event.CORPUS_CHANGED)
    return dict.fromkeys(differing) | {page_id: text for page_id, _, text in replaced}


def confirm(crawled_at: Mapping[int, datetime]) -> None:
    """Move the crawl dates of pages that were found unchanged."""
    if not crawled_at:
        return
    dates = dict(Page.objects.filter(pk__among=crawled_at).values_list("pk", "crawled_at"))
    bulk.update(Page, ["crawled_at"], [(crawled_at[i], i) for i in dates])
    # The posting lists know the day alone.
    changes.note((i for i, at in dates.items() if at.date() != crawled_at[i].date()), can_wait=True)


def remove(page_ids: Collection[int]) -> None:
    """Delete those of these pages that exist, with their words and responses."""
    pages = Page.objects.filter(pk__among=page_ids)
    responses = dict(pages.values_list("pk", "response"))
    if not responses:
        return
    copies.release(list(responses))
    counted = pages.exclude(standing=Standing.BANNED).values_list("pk", flat=True)
    lexicon.update([], texts(list(counted)))
    pages.only("pk").delete()
    repository.discard([response for response in responses.values() if response])
    changes.note(responses)
    marks.record(marks.Event.CORPUS_CHANGED)


def texts(page_ids: Collection[int]) -> list[tuple[int, str, str]]:
    """The id, title and main text of each page."""
    if not page_ids:
        return []
    rows = PageText.objects.filter(pk__among=page_ids).values_list("pk", "page__title", "packed")
    return [(page_id, title, Content.unpack(packed).text) for page_id, title, packed in rows]
