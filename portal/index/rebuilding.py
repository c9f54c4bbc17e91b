"""Making the posting lists anew from the database."""

from collections.abc import Iterator

from portal.index import engines, sources
from portal.index.entries import Source


def rebuild() -> None:
    """Searches use the old index until the new one is whole. The caller holds the indexer's lease.

    Change rows are left for `catch_up`, so what changes meanwhile is not lost.
    """
    engines.current().replace(sources.entries(_all_sources()))


def _all_sources() -> Iterator[Source]:
    page_ids = sources.searchable_pages().order_by("pk").values_list("pk", flat=True)
    chunk = list(page_ids[: sources.CHUNK])
    while chunk:
        yield from sources.load(chunk)
        chunk = list(page_ids.filter(pk__gt=chunk[-1])[: sources.CHUNK])
