"""Leasing. A crawler takes a host for one short turn at a time, with some URLs of one site.

URLs themselves are not leased: one stays due until its response is stored, so a crash loses
nothing, and the host is free again as soon as its crawler is known to be dead.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain, zip_longest
from typing import NamedTuple

from django.db import connection
from django.db.models import F, QuerySet
from django.db.models.functions import Mod
from django.utils import timezone

from portal.frontier import freshness, robots, schedule
from portal.frontier.models import FIRST_VISIT, LONGEST_DELAY, Host, RobotsFile, Run, Site, Url
from portal.runtime import bulk, processes

TURN_SECONDS = 5  # short, so that a ban, a pause or a submitted URL soon takes effect
MOST_URLS = 200
MOST_SITES_AT_ONCE = 50  # which bounds how long the write lock is held


class Errand(NamedTuple):
    id: int
    address: str
    kind: str
    etag: str
    last_modified: str
    failures: int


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
    setback_is_new: bool = True  # false where only a URL that failed before has failed again

    @property
    def pause(self) -> float:
        asked = (robots.parse(file.content).crawl_delay for file in self.robots_files.values())
        return max(self.delay, min(max(asked, default=0), LONGEST_DELAY))


def due_sites(before: datetime, *, of_runs_only: bool) -> QuerySet[Site]:
    in_runs = Run.sites.through.objects.values("site")
    sites = Site.objects.filter(status=Site.Status.ACTIVE, due_at__lte=before)
    sites = sites.exclude(id__in=in_runs.filter(run__pages_left__lte=0))
    return sites.filter(id__in=in_runs) if of_runs_only else sites


def take(crawler: str, most: int, *, of_runs_only: bool) -> list[Turn]:
    """Lease up to `most` hosts that are due, from this crawler's share of them.

    A crawler that `crawl` started for its own sites has no share: it takes those that are free.
    """
    now = timezone.now()
    free = due_sites(now, of_runs_only=of_runs_only).exclude(
        host__in=Host.objects.filter(crawler__isnull=False).values("name")
    )
    crawlers = [crawler] if of_runs_only else processes.living("crawler")
    if crawler not in crawlers:  # taken for dead, until its next heartbeat
        return []
    if len(crawlers) > 1:
        free = free.alias(share=Mod("bucket", len(crawlers))).filter(share=crawlers.index(crawler))
    free = free.order_by("due_at")[: min(most, MOST_SITES_AT_ONCE)]
    if not free.exists():  # an idle crawler takes no lock
        return []
    with bulk.writing():
        processes.current()  # whose row the leases point to
        sites = {site.host: site for site in reversed(free)}
        return _lease(crawler, list(sites.values()), now)


def _lease(crawler: str, sites: list[Site], now: datetime) -> list[Turn]:
    names = [site.host for site in sites]
    hosts = {host.name: host for host in Host.objects.filter(name__among=names)}
    files: dict[str, dict[str, RobotsFile]] = defaultdict(dict)
    for file in RobotsFile.objects.filter(host__among=names):
        files[file.host][file.origin] = file
    runs = Run.objects.in_bulk()
    memberships = Run.sites.through.objects.filter(site__among=[site.id for site in sites])
    run_of = dict(memberships.order_by("run__process__started_at").values_list("site", "run"))

    turns: list[Turn] = []
    idle: list[Turn] = []
    for site in sites:
        host = hosts.get(site.host) or Host(name=site.host, quiet_until=now, latency=0)
        run = runs.get(run_of.get(site.id))
        delay = site.delay if run is None or run.delay is None else run.delay
        delay = max(delay, site.owner_delay)
        turn = Turn(site, [], delay, files[site.host], host.quiet_until, host.latency)
        if host.quiet_until < now + timedelta(seconds=TURN_SECONDS):
            _fill(turn, now, run)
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


def _fill(turn: Turn, now: datetime, run: Run | None) -> None:
    count = MOST_URLS if not turn.pause else min(MOST_URLS, int(TURN_SECONDS / turn.pause) + 1)
    if run is None or run.pages_left is None:
        turn.errands = _errands(turn.site, now, count)
        return
    turn.errands = _errands(turn.site, now, min(count, max(run.pages_left, 0)))
    turn.run_id, turn.pages_allowed = run.pk, len(turn.errands)
    run.pages_left -= turn.pages_allowed


def _errands(site: Site, now: datetime, count: int) -> list[Errand]:
    """New pages and old ones alternate, so that neither starves the other. URLs that failed come
    last: one that ends every turn must not keep the rest of its site from being crawled.
    """
    with connection.cursor() as cursor:  # the ORM would take ten times as long as the database

        def due(condition: str, *times: datetime) -> list[Errand]:
            cursor.execute(
                f"SELECT {', '.join(Errand._fields)} FROM {Url._meta.db_table}"
                f" WHERE site_id = %s AND {condition}"
                " ORDER BY due_at, depth, inlinks DESC LIMIT %s",
                [site.id, *map(connection.ops.adapt_datetimefield_value, times), count],
            )
            return list(map(Errand._make, cursor.fetchall()))

        timed = "due_at > %s AND due_at <= %s AND failures"
        both = zip_longest(due(f"{timed} = 0", FIRST_VISIT, now), due("due_at = %s", FIRST_VISIT))
        errands = list(filter(None, chain.from_iterable(both)))
        if len(errands) < count:
            errands += due(f"{timed} > 0", FIRST_VISIT, now)
    return errands[:count]


def _latest_end(turn: Turn, now: datetime) -> datetime:
    busy = min(turn.pause * len(turn.errands), TURN_SECONDS)
    return max(now, turn.quiet_until) + timedelta(seconds=busy + turn.pause)


def finish(crawler: str, turns: list[Turn]) -> None:
    """Give the hosts back, once the turns' responses are stored."""
    now = timezone.now()
    rows = []
    for turn in turns:
        site, until = turn.site, max(turn.quiet_until, now)
        failures = 0 if turn.answered else site.failures
        if turn.setback:
            failures = min(max(failures + turn.setback_is_new, 1), len(freshness.BACK_OFF))
            wait = min(freshness.back_off(failures), freshness.DAY)
            until = max(until, now + timedelta(seconds=wait))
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
