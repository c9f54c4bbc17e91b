"""Entries to give an engine."""

from portal.index.engine import Entry
from portal.index.fields import Field


def entry(page_id, words="", *, prior=1.0, crawled=0, **fields):
    usual = {
        "words": words,
        "site": "a.org",
        "language": "en",
        "filetype": "html",
        "day": "1970-01-01",
    }
    passages = {
        Field(name): [value] if isinstance(value, str) else value
        for name, value in (usual | fields).items()
    }
    return Entry(page_id, page_id // 2, prior, crawled, passages)
