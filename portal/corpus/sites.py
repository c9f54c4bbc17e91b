"""Adding a site, which may take over pages already there, and deleting one with all its data."""

from collections.abc import Collection

from django.db.models import F

from portal.corpus import changes, links, pages
from portal.corpus.models import Page
from portal.frontier import schedule, sites
from portal.frontier.models import Kind, RobotsFile, Site, State, Url
from portal.frontier.scope import Scopes
from portal.net.urls import id_of
from portal.runtime import bulk
from portal.runtime.wake import wake_indexer

_CHUNK = 500


def name_site(start_url: str) -> Site:
    """Crawl a site on the operator's word, which also allows it the private addresses it has now.

    A banned site stays banned, and a paused one paused.
    """
    addresses = sites.private_addresses(start_url)
    with bulk.writing():
        named = sites.new_site(start_url, Site.Source.OPERATOR)
        site = Site.objects.filter(id=named.id).first() or named
        covering = Scopes([start_url]).site_of(start_url)
        if covering and covering.status == Site.Status.BANNED:
            return covering
        if site.source != Site.Source.OPERATOR:
            site.source, site.start_url = Site.Source.OPERATOR, start_url
            site.budget, site.over_budget = max(site.budget, named.budget), False
        moved = addresses and site.private_addresses != addresses
        site.private_addresses = addresses or site.private_addresses
        site.save()
        if site.status in (Site.Status.ARCHIVE, Site.Status.PENDING) or site is named:
            activate(site)
        if moved:
            schedule.bring_forward(site.urls.filter(reason="private_address"))
        sites.request(site, start_url, again=False)
        schedule.retry(site)
    return site


def activate(site: Site) -> None:
    """Start crawling a saved site that is new, approved, or was only ingested."""
    with bulk.writing():
        site.status = Site.Status.ACTIVE
        site.save(update_fields=["status"])
        neighbours = Url.objects.filter(site__host=site.host).exclude(site=site)
        scopes = Scopes([site.start_url])
        rows = neighbours.values_list("id", "address").iterator()
        taken = [url_id for url_id, address in rows if scopes.site_of(address) == site]
        Url.objects.filter(id__among=taken).update(site=site)
        Page.objects.filter(pk__among=taken).update(site=site)
        Site.objects.filter(id=site.id).update(admitted=F("admitted") + len(taken))
        changes.note(taken, can_wait=True)
        # The server's sitemaps may list pages of this site, which were passed over until now.
        neighbours.filter(kind=Kind.SITEMAP).update(site=site, etag="", last_modified="")
        schedule.bring_forward(site.urls.filter(kind=Kind.SITEMAP))
        sites.request(site, site.start_url, again=False)
        schedule.update_sites([other.id for other in Site.objects.filter(host=site.host)])


def withdraw(site: Site, address: str) -> None:
    """Take a page out at its owner's request, until it is requested again."""
    with bulk.writing():
        url, _ = Url.objects.get_or_create(
            id=id_of(address), defaults={"address": address, "site": site}
        )
        if url.state == State.BANNED:
            return
        _remove([url.id])
        Url.objects.filter(id=url.id).update(
            state=State.REFUSED,
            reason="removed_by_owner",
            detail="",
            target=None,
            admitted=True,  # so that no link admits it anew
            due_at=None,
            etag="",
            last_modified="",
        )


def delete_site(site_id: int) -> None:
    """Delete a site a little at a time. If this is cut short, calling it again ends the job."""
    site = Site.objects.filter(id=site_id).first()
    if site is None:
        return
    with bulk.writing():
        Site.objects.filter(id=site_id).update(status=Site.Status.DELETING)
    while True:
        with bulk.writing():
            chunk = list(site.urls.values_list("id", flat=True)[:_CHUNK])
            if not chunk:
                site.delete()
                if not Site.objects.filter(host=site.host).exists():
                    RobotsFile.objects.filter(host=site.host).delete()
                return
            _remove(chunk)
            Url.objects.filter(id__among=chunk).only("id").delete()


def _remove(url_ids: Collection[int]) -> None:
    pages.remove(url_ids)
    links.remove(url_ids)
    wake_indexer()
