"""Adding a site, which may take over pages already there, and deleting one with all its data."""

from collections.abc import Collection

from django.db.models import F

from portal.corpus import changes, links, pages, repository
from portal.corpus.models import Page
from portal.frontier import schedule, sites
from portal.frontier.models import Kind, RobotsFile, Site, State, Url
from portal.frontier.scope import Scopes, same_server
from portal.net.urls import id_of
from portal.runtime import bulk
from portal.runtime.wake import wake_indexer

_CHUNK = 500


def name_site(start_url: str, addresses: list[str] | None = None) -> Site:
    """Crawl a site on the operator's word, which also allows it the private addresses it has now.

    A banned site stays banned, and a paused one paused. A caller that holds the write lock looks
    the `addresses` up beforehand.
    """
    if addresses is None:
        addresses = sites.private_addresses(start_url)
    with bulk.writing():
        covering = Scopes([start_url]).site_of(start_url)
        if covering and covering.status == Site.Status.BANNED:
            return covering
        named = sites.new_site(start_url, Site.Source.OPERATOR)
        site = Site.objects.filter(id=named.id).first() or _inheriting(named, covering)
        was_cut_short = site.over_budget and site.source != Site.Source.OPERATOR
        if site.source != Site.Source.OPERATOR:
            site.source, site.start_url = Site.Source.OPERATOR, start_url
            site.budget, site.over_budget = max(site.budget, named.budget), False
        moved = addresses and site.private_addresses != addresses
        site.private_addresses = addresses or site.private_addresses
        site.save()
        if site.status in (Site.Status.ARCHIVE, Site.Status.PENDING) or site is named:
            activate(site, paused=site.status == Site.Status.PAUSED)
        _take_sitemaps(site)
        if was_cut_short:
            find_links(site)
        if moved:
            schedule.bring_forward(site.urls.filter(reason="private_address"))
        sites.request(site, start_url, again=False)
        schedule.retry(site)
    return site


def _inheriting(site: Site, covering: Site | None) -> Site:
    """What was decided for a site holds for a folder of it."""
    if covering:
        site.delay, site.owner_delay = covering.delay, covering.owner_delay
        site.include, site.exclude = covering.include, covering.exclude
        if covering.status == Site.Status.PAUSED:
            site.status = Site.Status.PAUSED
    return site


def activate(site: Site, *, paused: bool = False) -> None:
    """Start crawling a saved site that is new, approved, or was only ingested."""
    with bulk.writing():
        site.status = Site.Status.PAUSED if paused else Site.Status.ACTIVE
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
        _take_sitemaps(site)
        _fetch_listings(site)
        sites.request(site, site.start_url, again=False)
        schedule.update_sites([other.id for other in Site.objects.filter(host=site.host)])


def _take_sitemaps(site: Site) -> None:
    """A server's sitemaps serve all its sites, and are fetched with the one named last."""
    of_host = Url.objects.filter(site__host=site.host, kind=Kind.SITEMAP).exclude(site=site)
    rows = of_host.values_list("id", "address")
    of_server = [url_id for url_id, address in rows if same_server(address, site.start_url)]
    Url.objects.filter(id__among=of_server).update(site=site)


def find_links(site: Site) -> None:
    """Look again at what a site points to, now that more of it may be admitted."""
    repository.read_again(list(site.pages.values_list("pk", flat=True)))
    _fetch_listings(site)


def _fetch_listings(site: Site) -> None:
    # Sitemaps and feeds are not stored, and with its validators one would come back as a 304.
    listings = site.urls.filter(kind__in=[Kind.SITEMAP, Kind.FEED])
    with bulk.writing():
        listings.update(etag="", last_modified="")
        schedule.bring_forward(listings)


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
