"""Long work on a site. It is noted in a row and done by a worker, so a crash only delays it."""

import logging
from collections.abc import Callable, Collection

from django.utils import timezone

from portal.corpus.sites import delete_site, find_links
from portal.frontier import schedule
from portal.frontier.models import Site
from portal.operations.models import Chore
from portal.runtime import bulk, processes
from portal.runtime.wake import wake

LEASE = "chores"  # one worker process at a time, so that the others go on reading

logger = logging.getLogger(__name__)


def ask(site_ids: Collection[int], kind: Chore.Kind) -> None:
    """Call this in the transaction that makes the work necessary."""
    rows = [(site_id, kind, timezone.now()) for site_id in site_ids]
    fields = ["site", "kind", "asked_at"]
    bulk.insert(Chore, fields, rows, key=fields[:2], replace=["asked_at"])
    wake("do_chores")


def do_all() -> None:
    """Do what waits, oldest first, unless another process is at it."""
    failed: list[int] = []
    waiting = Chore.objects.select_related("site").order_by("asked_at", "id")
    while waiting.exclude(id__in=failed).exists():
        with processes.lease(LEASE) as granted:
            if not granted:
                return  # its holder looks again after letting go
            chore = waiting.exclude(id__in=failed).first()
            if chore and not _do(chore):
                failed.append(chore.id)


def _do(chore: Chore) -> bool:
    try:
        _WORK[chore.kind](chore.site)
    except Exception:
        logger.exception("Chore %r failed on %s, and will be tried again", chore.kind, chore.site)
        return False
    with bulk.writing():  # if it was asked for again meanwhile, it stays
        Chore.objects.filter(id=chore.id, asked_at=chore.asked_at).delete()
    logger.info("Chore %r is done on %s", chore.kind, chore.site)
    return True


_WORK: dict[str, Callable[[Site], None]] = {
    Chore.Kind.DELETE: lambda site: delete_site(site.id),
    Chore.Kind.RECRAWL: schedule.refresh,
    Chore.Kind.APPLY_PATTERNS: schedule.apply_patterns,
    Chore.Kind.FIND_LINKS: find_links,
}
