"""Making sites, and the rows of URLs that were asked for by name."""

from contextlib import suppress

from django.db.models import F

from portal.frontier import schedule
from portal.frontier.models import AT_ONCE, Kind, Site, State, Url
from portal.frontier.scope import scope_of, site_host_of
from portal.net import guard
from portal.net.domains import domain_of
from portal.net.urls import host_of, id_of
from portal.runtime import bulk

BUCKETS = 1024
SMALL_BUDGET = 100  # for a site that nobody in charge has chosen


def new_site(start_url: str, source: Site.Source, **fields: object) -> Site:
    """An unsaved site."""
    scope, host = scope_of(start_url), site_host_of(start_url)[:255]
    return Site(
        id=id_of(scope),
        scope=scope,
        start_url=start_url,
        host=host,
        domain=domain_of(host),
        bucket=id_of(host) % BUCKETS,
        source=source,
        **fields,
    )


def private_addresses(url: str) -> list[str]:
    """The private addresses that the URL's host has now."""
    with suppress(OSError):
        return [str(a) for a in guard.resolve(host_of(url)) if not guard.is_public(a)]
    return []


def request(site: Site, address: str, kind: Kind = Kind.PAGE, *, again: bool = True) -> None:
    """Fetch a URL ahead of the rest of its site; without `again`, only if it has not succeeded.

    The caller has checked that it may ask: the budget and the trap rules do not apply.
    """
    depth = 0 if address == site.start_url else 1
    with bulk.writing():
        url, created = Url.objects.get_or_create(
            id=id_of(address),
            defaults={"address": address, "site": site, "kind": kind, "depth": depth},
        )
        if url.state == State.BANNED:
            return
        is_new = created or not url.admitted
        if is_new:
            Site.objects.filter(id=site.id).update(admitted=F("admitted") + 1)
        failed = url.state in (State.ERROR, State.REFUSED) and url.reason != "removed_by_owner"
        if again or is_new or failed:
            url.due_at, url.failures = AT_ONCE, 0
            if url.state == State.REFUSED:
                url.state, url.reason, url.detail = State.QUEUED, "", ""
        url.depth = depth if is_new else min(url.depth, depth)
        url.site, url.admitted = site, True
        url.save()
        schedule.update_sites([site.id])
