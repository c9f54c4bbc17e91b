"""New sites: letting them in, holding them for an administrator, approving and rejecting."""

import logging
from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from portal.corpus.sites import activate
from portal.frontier.models import Kind, Site
from portal.frontier.scope import Scopes, place_of, site_host_of
from portal.frontier.sites import new_site
from portal.net.urls import id_of
from portal.runtime import bulk
from portal.webmasters.models import HeldUrl, OpenedSite, Policy, Rejection
from portal.webmasters.submitting import visits
from portal.webmasters.submitting.answers import Answer

MOST_PENDING = 2000
MOST_HELD = 500  # URLs of one site; its crawl will find the others
# Subdomains and folders cost nothing to make, and each would bring a budget of its own.
MOST_OPENED_OF_A_DOMAIN = 5
MOST_PENDING_OF_A_DOMAIN = 20
REJECTED_FOR = timedelta(days=30)

logger = logging.getLogger(__name__)


def pending() -> QuerySet[Site]:
    return Site.objects.filter(status=Site.Status.PENDING)


def awaiting() -> int:
    return pending().count()


def propose(start_url: str, policy: Policy, in_allowed_network: bool) -> Answer | None:
    """Make the site, crawled or pending as the policy says, or tell why not."""
    site = new_site(start_url, Site.Source.SUBMITTED, status=Site.Status.PENDING)
    with bulk.writing():
        stored = Site.objects.filter(id=site.id).first()
        if stored and stored.status != Site.Status.ARCHIVE:
            return None  # another request was quicker
        if rejected([start_url]):
            return Answer.REJECTED
        # Crawling would replace pages that the operator loaded from a file: that is theirs to say.
        has_archive = Site.objects.filter(host=site.host, status=Site.Status.ARCHIVE).exists()
        if in_allowed_network and not has_archive:
            site.save()
            activate(site)
        elif not has_archive and _may_open(site, policy):
            site.budget = policy.budget
            site.save()
            OpenedSite.objects.create(site=site)
            activate(site)
        elif _may_wait(site):
            site = stored or site
            site.status, site.start_url = Site.Status.PENDING, start_url
            site.save()
        else:
            return Answer.FULL
    logger.info("Submitted: %s, now %s", site, site.status)
    return None


def _may_open(site: Site, policy: Policy) -> bool:
    return (
        policy.mode == Policy.Mode.OPEN
        and OpenedSite.objects.count() < policy.most_sites
        and OpenedSite.objects.filter(site__domain=site.domain).count() < MOST_OPENED_OF_A_DOMAIN
    )


def _may_wait(site: Site) -> bool:
    of_domain = pending().filter(domain=site.domain).count()
    return of_domain < MOST_PENDING_OF_A_DOMAIN and awaiting() < MOST_PENDING


def hold(site: Site, wanted: Mapping[str, Kind]) -> dict[str, Answer]:
    with bulk.writing():
        if not Site.objects.filter(id=site.id).exists():
            return dict.fromkeys(wanted, Answer.REJECTED)
        held = set(site.held_urls.values_list("address", flat=True))
        new = [address for address in wanted if address not in held][: MOST_HELD - len(held)]
        rows = [(id_of(address), site.id, address, wanted[address]) for address in new]
        bulk.insert(HeldUrl, ["id", "site", "address", "kind"], rows, key=["id"])
    held.update(new)
    return {address: Answer.HELD if address in held else Answer.FULL for address in wanted}


def approve(site_ids: Collection[int]) -> int:
    """Returns how many of them were still waiting."""
    approved = 0
    for site_id in site_ids:
        with bulk.writing():
            for site in pending().filter(id=site_id):
                Site.objects.filter(id=site_id).update(source=Site.Source.SUBMITTED)
                activate(site)
                approved += 1
                logger.info("Approved: %s", site)
    release_held()
    return approved


def release_held() -> None:
    """Queue what waited for sites that are now crawled, however they came to be."""
    waiting = list(pending())
    scopes = Scopes(site.start_url for site in waiting)
    for site in waiting:
        wider = scopes.site_of(site.start_url)
        if wider and wider.status == Site.Status.ACTIVE and site.scope.startswith(wider.scope):
            with bulk.writing():
                site.held_urls.update(site=wider)
                _drop(site)
    ready = HeldUrl.objects.filter(site__status=Site.Status.ACTIVE)
    for site_id in set(ready.values_list("site", flat=True)):
        with bulk.writing():
            _release(ready.filter(site=site_id))


def _release(held: QuerySet[HeldUrl]) -> None:
    kinds = {url.address: Kind(url.kind) for url in held}
    scopes = Scopes(kinds)
    by_site: dict[Site, dict[str, Kind]] = defaultdict(dict)
    for address, kind in kinds.items():
        if site := scopes.site_of(address):
            by_site[site][address] = kind
    for site, wanted in by_site.items():
        visits.ask(site, wanted, visits.STRANGER)
    held.delete()


def reject(site_ids: Collection[int]) -> int:
    """Returns how many of them were still waiting."""
    with bulk.writing():
        sites = list(pending().filter(id__among=site_ids))
        for site in sites:
            Rejection.objects.create(scope=site.scope, host=site.host)
            logger.info("Rejected: %s", site)
            _drop(site)
    return len(sites)


def _drop(site: Site) -> None:
    site.held_urls.all().delete()
    if site.urls.exists():  # loaded from a file, and to be kept
        pending().filter(id=site.id).update(status=Site.Status.ARCHIVE)
    else:
        pending().filter(id=site.id).delete()


def rejected(addresses: Collection[str]) -> set[str]:
    """Those that lie in a site that was rejected lately."""
    rows = Rejection.objects.filter(host__among={site_host_of(address) for address in addresses})
    scopes = tuple(rows.values_list("scope", flat=True))
    return {address for address in addresses if place_of(address).startswith(scopes)}


def forget_old() -> None:
    with bulk.writing():
        Rejection.objects.filter(rejected_at__lt=timezone.now() - REJECTED_FOR).delete()
