"""Which of the URLs found in a batch enter the frontier."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Any

from django.db.models import Count, Q
from django.utils import timezone

from portal.extraction.media import has_unreadable_extension
from portal.frontier import schedule, traps
from portal.frontier.models import FIRST_VISIT, Kind, Run, Site, State, Url
from portal.frontier.scope import Scopes, is_excluded, same_server, site_host_of
from portal.frontier.sites import SMALL_BUDGET, new_site
from portal.net.domains import domain_of
from portal.net.urls import id_of, origin_of, path_of
from portal.runtime import bulk

MAX_DISCOVERED_SITES_PER_DOMAIN = 20  # subdomains cost nothing to make

_CRAWLED = (Site.Status.ACTIVE, Site.Status.PAUSED)
_FIELDS = [
    "id",
    "address",
    "site",
    "kind",
    "state",
    "reason",
    "admitted",
    "depth",
    "inlinks",
    "due_at",
]


@dataclass(slots=True)
class Found:
    """How a URL was come upon."""

    on_site: int
    depth: int
    kind: Kind = Kind.PAGE
    inlinks: int = 1
    doubt: int = 0
    may_start_site: bool = False
    modified: datetime | None = None  # as a sitemap or feed says


def admit(found: dict[str, Found]) -> None:
    """Queue new URLs that belong to a site, and promote those that wait. Needs the write lock."""
    if not found:
        return
    addresses = {id_of(address): address for address in found}
    known = Url.objects.filter(id__among=addresses, admitted=True)
    new = addresses.keys() - known.values_list("id", flat=True)
    _promote(known, {url_id: found[address] for url_id, address in addresses.items()})
    if new:
        _Intake({addresses[url_id]: found[addresses[url_id]] for url_id in sorted(new)}).run()


def _promote(known: Any, found: dict[int, Found]) -> None:
    waiting = known.filter(due_at=FIRST_VISIT).values_list("id", "depth", "inlinks")
    rows = [
        (min(depth, found[i].depth), links + found[i].inlinks, i) for i, depth, links in waiting
    ]
    bulk.update(Url, ["depth", "inlinks"], rows)

    if modified := {url_id: how.modified for url_id, how in found.items() if how.modified}:
        visited = Url.objects.filter(id__among=modified, visited_at__isnull=False)
        now = timezone.now()
        times = visited.values_list("id", "visited_at")
        stale = [url_id for url_id, at in times if at and _is_news(modified[url_id], at, now)]
        schedule.bring_forward(Url.objects.filter(id__among=stale, due_at__isnull=False))


def _is_news(modified: datetime, visited_at: datetime, now: datetime) -> bool:
    """A date in the future says nothing, and would bring a visit forward at every reading."""
    # A date without a time may mean any hour of that day.
    is_a_day = modified.time() == time.min and modified <= now
    end = modified + timedelta(days=1) if is_a_day else modified
    return any(visited_at < moment <= now for moment in (modified, end))


class _Intake:
    def __init__(self, found: dict[str, Found]) -> None:
        self.found = found
        self.scopes = Scopes(found)
        self.sources = Site.objects.in_bulk({how.on_site for how in found.values()})
        self.touched: dict[int, Site] = {}

    def run(self) -> None:
        self._start_sites()
        rows = []
        # Shallow and well-linked URLs get what is left of a budget.
        for address, how in sorted(self.found.items(), key=lambda f: (f[1].depth, -f[1].inlinks)):
            site = self._site_for(address, how)
            if site and (verdict := self._judge(site, address, how)):
                admitted = verdict[0] == State.QUEUED
                # Style sheets go first, so that few pages are read without theirs.
                depth = 0 if how.kind == Kind.STYLESHEET else how.depth
                place = (depth, how.inlinks, FIRST_VISIT if admitted else None)
                rows.append(
                    (id_of(address), address, site.id, how.kind, *verdict, admitted, *place)
                )
        self._save(rows)

    def _site_for(self, address: str, how: Found) -> Site | None:
        site = self.scopes.site_of(address)
        if site and site.status != Site.Status.ARCHIVE:
            return site if site.status in _CRAWLED else None
        # A site's sitemaps are often at the root of its server, above its folder.
        source = self.sources.get(how.on_site)
        if source and how.kind == Kind.SITEMAP and same_server(address, source.start_url):
            return source
        return None

    def _judge(self, site: Site, address: str, how: Found) -> tuple[State, str] | None:
        if how.kind == Kind.PAGE:
            if has_unreadable_extension(address):
                return State.UNSUPPORTED, "extension"
            if is_excluded(site, address):
                return State.REFUSED, "excluded"
        if traps.repeats_itself(path_of(address)):
            return State.REFUSED, "loop"
        if how.depth > traps.MAX_DEPTH:
            return State.REFUSED, "too_far"
        site = self.touched.setdefault(site.id, site)
        if how.doubt and site.doubtful + how.doubt > traps.allowance(site.budget):
            return State.REFUSED, "endless"
        if site.admitted >= site.budget:
            site.over_budget = True
            return None  # not even stored: that is what a budget is for
        site.admitted += 1
        site.doubtful += how.doubt
        return State.QUEUED, ""

    def _save(self, rows: list[tuple[Any, ...]]) -> None:
        # A URL that was ingested keeps its state until its first visit says otherwise.
        ingested = Url.objects.filter(id__among=[row[0] for row in rows], visited_at__isnull=False)
        kept = set(ingested.values_list("id", flat=True))
        bulk.insert(
            Url, _FIELDS, (r for r in rows if r[0] not in kept), key=["id"], replace=_FIELDS[2:]
        )
        revived = (row for row in rows if row[0] in kept and row[4] == State.QUEUED)
        bulk.insert(Url, _FIELDS, revived, key=["id"], replace=["site", *_FIELDS[6:]])
        counters = ((s.admitted, s.doubtful, s.over_budget, s.id) for s in self.touched.values())
        bulk.update(Site, ["admitted", "doubtful", "over_budget"], counters)
        if self.touched:
            schedule.update_sites(self.touched)

    def _start_sites(self) -> None:
        """Make a site, with a small budget, of each new origin that a roaming site links to."""
        runs = Run.sites.through.objects.filter(run__follow_external=True, site__in=self.sources)
        run_of = dict(runs.values_list("site", "run"))
        roaming = {i for i, site in self.sources.items() if site.follow_external or i in run_of}
        leads = {
            f"{origin_of(address)}/": self.sources[how.on_site]
            for address, how in self.found.items()
            if how.on_site in roaming and how.may_start_site and not self.scopes.site_of(address)
        }
        if not leads:
            return
        sites = Site.objects.filter(domain__among={domain_of(site_host_of(url)) for url in leads})
        discovered = Count("id", filter=Q(source=Site.Source.DISCOVERED))
        crowding = Counter(dict(sites.values_list("domain").annotate(discovered=discovered)))
        for url, source in leads.items():
            site = new_site(url, Site.Source.DISCOVERED, budget=SMALL_BUDGET)
            if self.scopes.site_of(url) or crowding[site.domain] >= MAX_DISCOVERED_SITES_PER_DOMAIN:
                continue
            site.follow_external = source.follow_external
            site.save(force_insert=True)
            if source.id in run_of:
                Run.sites.through.objects.create(run_id=run_of[source.id], site=site)
            crowding[site.domain] += 1
            self.scopes.add(site)
