"""Making the posting lists anew from the database."""

from collections.abc import Iterator

from django.utils import timezone

from portal.index import engines, sources
from portal.index.entries import Source
from portal.runtime import bulk
from portal.runtime.models import Mark

_MARK = "index "


def rebuild() -> None:
    """Searches use the old index until the new one is whole. The caller holds the indexer's lease.

    Change rows are left for `catch_up`, so what changes meanwhile is not lost.
    """
    engines.current().replace(sources.entries(_all_sources()))
    record_build()


def record_build() -> None:
    """Tell the database that the live index is the one that its Change rows keep up to date."""
    name = f"{_MARK}{engines.current().live_build()}"
    with bulk.writing():
        Mark.objects.filter(name__startswith=_MARK).delete()
        Mark.objects.create(name=name, at=timezone.now())


def is_recorded(build: str) -> bool:
    """Not so for an index left by another database, or from before a change of engine."""
    return Mark.objects.filter(name=_MARK + build).exists()


def _all_sources() -> Iterator[Source]:
    page_ids = sources.searchable_pages().order_by("pk").values_list("pk", flat=True)
    chunk = list(page_ids[: sources.CHUNK])
    while chunk:
        yield from sources.load(chunk)
        chunk = list(page_ids.filter(pk__gt=chunk[-1])[: sources.CHUNK])
