"""Moving the times at which URLs and sites are due."""

from collections.abc import Callable, Collection
from datetime import datetime

from django.db.models import OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, Greatest, Least
from django.utils import timezone

from portal.frontier.models import RobotsFile, Site, State, Url
from portal.frontier.scope import is_excluded
from portal.runtime import bulk

# The states of URLs that are, or will be, fetched.
_WANTED = [s for s in State if s not in (State.BANNED, State.ROBOTS, State.REFUSED)]


def update_sites(site_ids: Collection[int]) -> None:
    """Call this in the transaction that changes `due_at` of the sites' URLs."""
    first = Url.objects.filter(site=OuterRef("pk"), due_at__isnull=False).order_by("due_at")
    now = Value(timezone.now())
    # A site that was due keeps its place in the queue; one that becomes due joins at the end.
    in_line_since = Least(Coalesce(OuterRef("due_at"), now), now)
    turn = first.values(turn=Greatest("due_at", OuterRef("put_off_until"), in_line_since))[:1]
    Site.objects.filter(id__among=site_ids).update(due_at=Subquery(turn))


def bring_forward(urls: QuerySet[Url], to: datetime | None = None) -> None:
    """Make URLs due, except those that nobody should fetch and those due sooner."""
    to = to or timezone.now()
    later = urls.filter(admitted=True).exclude(state=State.BANNED).exclude(due_at__lte=to)
    later = later.exclude(reason="removed_by_owner")
    for chunk in bulk.chunks(list(later.values_list("id", "site")), 5000):
        with bulk.writing():
            Url.objects.filter(id__among=[url for url, _ in chunk]).update(due_at=to)
            update_sites({site for _, site in chunk})


def refresh(site: Site) -> None:
    """Make a site's robots.txt and all its URLs due now."""
    with bulk.writing():
        RobotsFile.objects.filter(host=site.host).update(expires_at=timezone.now())
        retry(site)
    bring_forward(site.urls.all())


def retry(site: Site) -> None:
    """Forget a site's failures. A pause that its host asked for still holds, in Host."""
    Site.objects.filter(id=site.id).update(
        put_off_until=timezone.now(), put_off_reason="", put_off_detail="", failures=0
    )
    update_sites([site.id])


def apply_rule(urls: QuerySet[Url], allows: Callable[[str], bool], reason: str) -> None:
    """After a rule changed, queue the URLs that it now treats otherwise.

    The crawler then fetches those that are allowed, and takes the others out without a request.
    """
    rows = urls.values_list("id", "address", "state", "reason").iterator(5000)
    changed = [
        url_id
        for url_id, address, state, why in rows
        if (allows(address) if why == reason else state in _WANTED and not allows(address))
    ]
    for chunk in bulk.chunks(changed, 5000):
        with bulk.writing():
            Url.objects.filter(id__among=chunk, reason=reason).update(admitted=True)
            bring_forward(Url.objects.filter(id__among=chunk))


def apply_patterns(site: Site) -> None:
    """Call this after a site's include or exclude patterns changed."""
    apply_rule(site.urls.filter(kind="page"), lambda url: not is_excluded(site, url), "excluded")
