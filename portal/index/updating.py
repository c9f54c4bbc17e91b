"""Keeping the posting lists up to date."""

from collections.abc import Collection

from portal.corpus.models import Change
from portal.frontier.models import Url
from portal.index import engines, sources
from portal.index.engine import Engine
from portal.index.entries import Source
from portal.index.rebuilding import is_recorded, rebuild
from portal.runtime import bulk

CHANGES_PER_COMMIT = 20_000


def is_usable() -> bool:
    """Whether there is an index, whole, of this version and made from this database."""
    build = engines.current().live_build()
    return build is not None and is_recorded(build)


def catch_up(everything: bool) -> int:
    """Apply the noted changes, those that can wait too if `everything`, and say how many.

    An index that is not usable is rebuilt first. The caller holds the indexer's lease.
    """
    if not is_usable():
        rebuild()
    pending = Change.objects.all() if everything else Change.objects.filter(can_wait__in=[False])
    applied = 0
    while changes := dict(pending.order_by("id").values_list("id", "page_id")[:CHANGES_PER_COMMIT]):
        _refresh(engines.current(), with_targets(changes.values()))
        with bulk.writing():
            Change.objects.filter(id__among=changes).delete()
        applied += len(changes)
        if len(changes) < CHANGES_PER_COMMIT:
            break
    return applied


def with_targets(url_ids: Collection[int]) -> set[int]:
    """These URLs and all that they fold into, since a link to one counts for its target."""
    found = set(url_ids)
    latest = set(found)
    while latest:
        folded = Url.objects.filter(id__among=latest, target__isnull=False)
        latest = set(filter(None, folded.values_list("target", flat=True))) - found
        found |= latest
    return found


def _refresh(engine: Engine, page_ids: set[int]) -> None:
    reader = engine.reader()
    outdated: list[Source] = []
    removed: set[int] = set()
    for chunk in bulk.chunks(sorted(page_ids), sources.CHUNK):
        indexed = reader.digests(chunk)
        current = sources.load(chunk)
        outdated += [source for source in current if source.digest != indexed.get(source.page_id)]
        removed |= indexed.keys() - {source.page_id for source in current}
    if outdated or removed:
        engine.update(sources.entries(outdated), removed)
