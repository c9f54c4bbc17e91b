"""Leasing. A crawler takes a host for one short turn at a time, with some URLs of one site.

URLs themselves are not leased: one stays due until its response is stored, so a crash loses
nothing, and the host is free again as soon as its crawler is known to be dead.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.db.models.functions import Mod
from django.utils import timezone

from portal.frontier import freshness, robots, schedule
from portal.frontier.models import FIRST_VISIT, LONGEST_DELAY, Host, RobotsFile, Run, Site, Url
from portal.runtime import bulk, processes

TURN_SECONDS = 5  # short, so that a ban, a pause or a submitted URL soon takes effect
MOST_URLS = 100
MOST_SITES_AT_ONCE = 50  # which bounds how long the write lock is held


class Errand(NamedTuple):
    id: int
    address: str
    kind: str
    etag: str
    last_modified: str


@dataclass
class Turn:
    site: Site
    errands: list[Errand]
    delay: float  # the least pause that the operator and the owner ask for
    robots_files: dict[str, RobotsFile]  # of the host, by origin
    # The crawler updates the rest as it goes.
    quiet_until: datetime
    latency: float
    run_id: str | None = None  # the run whose page limit this counts against
    pages_allowed: int = 0  # what is left of this goes back to the run
    answered: bool = False
    setback: tuple[str, str] | None = None  # the reason, and its detail, to put the site off

    @property
    def pause(self) -> float:
        asked = (robots.parse(file.content).crawl_delay for file in self.robots_files.values())
        return max(self.delay, min(max(asked, default=0), LONGEST_DELAY))


def due_sites(before: datetime, *, of_runs_only: bool) -> QuerySet[Site]:
    sites = Site.objects.filter(status=Site.Status.ACTIVE, due_at__lte=before)
    if not of_runs_only:
        return sites
    going_on = Run.sites.through.objects.exclude(run__pages_left__lte=0)
    return sites.filter(id__in=going_on.values("site"))


def take(crawler: str, most: int, *, of_runs_only: bool) -> list[Turn]:
    """Lease up to `most` hosts that are due, from this crawler's share of them."""
    crawlers = processes.living("crawler")
    if crawler not in crawlers:
        return []
    now = timezone.now()
    free = due_sites(now, of_runs_only=of_runs_only).exclude(
        host__in=Host.objects.filter(crawler__isnull=False).values("name")
    )
    if len(crawlers) > 1:
        free = free.alias(share=Mod("bucket", len(crawlers))).filter(share=crawlers.index(crawler))
    free = free.order_by("due_at")[: min(most, MOST_SITES_AT_ONCE)]
    if not free.exists():  # an idle crawler takes no lock
        return []
    with bulk.writing():
        sites = {site.host: site for site in reversed(free)}
        return _lease(crawler, list(sites.values()), now, of_runs_only)


def _lease(crawler: str, sites: list[Site], now: datetime, of_runs_only: bool) -> list[Turn]:
    names = [site.host for site in sites]
    hosts = {host.name: host for host in Host.objects.filter(name__among=names)}
    files: dict[str, dict[str, RobotsFile]] = defaultdict(dict)
    for file in RobotsFile.objects.filter(host__among=names):
        files[file.host][file.origin] = file
    runs = Run.objects.in_bulk()
    memberships = Run.sites.through.objects.filter(site__among=[site.id for site in sites])
    run_of = dict(memberships.order_by("run__process__started_at").values_list("site", "run"))

    turns, idle = [], []
    for site in sites:
        host = hosts.get(site.host) or Host(name=site.host, quiet_until=now, latency=0)
        run = runs.get(run_of.get(site.id))
        delay = site.delay if run is None or run.delay is None else run.delay
        delay = max(delay, site.owner_delay)
        turn = Turn(site, [], delay, files[site.host], host.quiet_until, host.latency)
        if host.quiet_until < now + timedelta(seconds=TURN_SECONDS):
            _fill(turn, now, run, of_runs_only)
        (turns if turn.errands else idle).append(turn)

    # If this crawler dies, the next one must not ask before the turn could have ended.
    leases = [(t.site.host, crawler, _latest_end(t, now)) for t in turns]
    fields = ["name", "crawler", "quiet_until"]
    bulk.insert(Host, fields, leases, key=["name"], replace=fields[1:])
    bulk.update(Run, ["pages_left"], [(run.pages_left, run.pk) for run in runs.values()])
    if idle:
        waits = [(max(t.quiet_until, t.site.put_off_until), t.site.id) for t in idle]
        bulk.update(Site, ["put_off_until"], waits)
        schedule.update_sites([turn.site.id for turn in idle])
    return turns


def _fill(turn: Turn, now: datetime, run: Run | None, of_runs_only: bool) -> None:
    count = MOST_URLS if not turn.pause else min(MOST_URLS, int(TURN_SECONDS / turn.pause) + 1)
    if run and run.pages_left is not None and (run.pages_left > 0 or of_runs_only):
        count = turn.pages_allowed = min(count, run.pages_left)
        run.pages_left -= count
        turn.run_id = run.pk
    due = Url.objects.filter(site=turn.site).values_list(*Errand._fields)
    due = due.order_by("due_at", "depth", "-inlinks")
    timed = due.filter(due_at__gt=FIRST_VISIT, due_at__lte=now)[:count]
    first = due.filter(due_at=FIRST_VISIT)[:count]
    # In alternation, so that neither a backlog of new pages nor of old ones starves the other.
    both = filter(None, chain.from_iterable(zip_longest(timed, first)))
    turn.errands = [Errand(*row) for row in islice(both, count)]
    if run and run.pages_left is not None and turn.run_id:
        run.pages_left += count - len(turn.errands)
        turn.pages_allowed = len(turn.errands)


def _latest_end(turn: Turn, now: datetime) -> datetime:
    busy = min(turn.pause * len(turn.errands), TURN_SECONDS)
    return max(now, turn.quiet_until) + timedelta(seconds=busy + turn.pause)


def site_back_off(failures: int) -> timedelta:
    return timedelta(seconds=min(freshness.back_off(failures), freshness.DAY))


def finish(crawler: str, turns: list[Turn]) -> None:
    """Give the hosts back, once the turns' responses are stored."""
    now = timezone.now()
    rows = []
    for turn in turns:
        site, until = turn.site, max(turn.quiet_until, now)
        failures = 0 if turn.answered else site.failures
        if turn.setback:
            failures = min(failures + 1, len(freshness.BACK_OFF))
        if turn.setback and turn.setback[0] != "busy":  # a busy host's wait is in quiet_until
            until = max(until, now + site_back_off(failures))
        rows.append((until, *(turn.setback or ("", "")), failures, site.id))
    with bulk.writing():
        mine = Host.objects.filter(crawler=crawler, name__among=[t.site.host for t in turns])
        held = set(mine.values_list("name", flat=True))
        hosts = (
            (None, t.quiet_until, t.latency, t.site.host) for t in turns if t.site.host in held
        )
        bulk.update(Host, ["crawler", "quiet_until", "latency"], hosts)
        bulk.update(Site, ["put_off_until", "put_off_reason", "put_off_detail", "failures"], rows)
        schedule.update_sites([turn.site.id for turn in turns])
        for turn in turns:
            if turn.run_id and turn.pages_allowed:
                Run.objects.filter(pk=turn.run_id).update(
                    pages_left=F("pages_left") + turn.pages_allowed
                )
