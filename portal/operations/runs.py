"""A run: the sites that one `crawl` or `up` was given, and how far their crawl has come."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from portal.corpus import repository
from portal.corpus.models import Arrival
from portal.corpus.sites import name_site
from portal.frontier import reasons, schedule
from portal.frontier.models import Host, Kind, Run, Site, State, Url
from portal.frontier.sites import private_addresses
from portal.pipeline.inspection import inspect
from portal.runtime import bulk, processes

WORTH_WAITING_FOR = timedelta(minutes=1)
_TRAPS = ("loop", "too_far", "endless")


def start(
    start_urls: list[str],
    *,
    delay: float | None,
    max_pages: int | None = None,
    refresh: bool = False,
    follow_external: bool = False,
) -> Run:
    """Name the sites and tie the options to them. With no URL, they hold for all crawled sites."""
    with bulk.writing():
        run = Run.objects.create(
            process_id=processes.current(),
            delay=delay,
            follow_external=follow_external,
            pages_left=max_pages,
        )
    for url in start_urls:
        addresses = private_addresses(url)
        with bulk.writing():  # in one step, or a running crawler could begin without the options
            site = name_site(url, addresses)
            run.sites.add(*Site.objects.filter(host=site.host, scope__startswith=site.scope))
    active = Site.objects.filter(status=Site.Status.ACTIVE)
    with bulk.writing():
        if not start_urls:
            run.sites.add(*active.values_list("id", flat=True))
        elif follow_external:  # go on with those that earlier runs found
            run.sites.add(
                *active.filter(source=Site.Source.DISCOVERED).values_list("id", flat=True)
            )
    for site in active.filter(runs=run) if refresh or follow_external else ():
        if follow_external and site.start_url in start_urls:
            # The links that lead elsewhere were passed over when these pages were read.
            repository.read_again(list(site.pages.values_list("pk", flat=True)))
        if refresh:
            schedule.refresh(site)
    return run


def is_busy(run: Run) -> bool:
    if _has_unread(run):
        return True
    now = timezone.now()
    sites = Site.objects.filter(runs=run)
    if Host.objects.filter(crawler__isnull=False, name__in=sites.values("host")).exists():
        return True
    soon = now + WORTH_WAITING_FOR
    due = sites.filter(status=Site.Status.ACTIVE, due_at__lte=soon)
    waiting = Url.objects.filter(
        Q(due_at__lte=now) | Q(failures__gt=0), site__in=due, due_at__lte=soon
    )
    return waiting.exists() and not _used_up(run)


def _has_unread(run: Run) -> bool:
    # From the few arrivals to their sites: the other way round would go through every URL.
    of_run = Run.sites.through.objects.filter(run=run, site=OuterRef("response__url__site"))
    return Arrival.objects.filter(Exists(of_run)).exists()


def _used_up(run: Run) -> bool:
    return Run.objects.filter(pk=run.pk, pages_left__lte=0).exists()


def count_pages(urls: QuerySet[Url]) -> dict[str, int]:
    """How many pages are in each state, zeros too."""
    counts = urls.filter(kind=Kind.PAGE).values_list("state").annotate(n=Count("*")).order_by()
    return dict.fromkeys(State.values, 0) | dict(counts)


def urls_of(run: Run) -> QuerySet[Url]:
    return Url.objects.filter(site__in=Run.sites.through.objects.filter(run=run).values("site"))


def setbacks(run: Run) -> Iterator[str]:
    """A line for each site whose crawl is on hold."""
    for site in run.sites.filter(put_off_until__gt=timezone.now() + timedelta(seconds=5)):
        if site.urls.filter(due_at__lte=site.put_off_until).exists():
            why = reasons.in_words(site.put_off_reason or "long_pause", site.put_off_detail)
            yield f"{site} is put off until {site.put_off_until:%Y-%m-%d %H:%M:%S} UTC. {why}"


def remarks(run: Run, start_urls: list[str]) -> Iterator[str]:
    """All that the operator should know of what was not crawled."""
    yield from setbacks(run)
    for url in start_urls:
        found = inspect(url)
        if found.state == State.REDIRECT and found.target:
            found = inspect(found.target)
        if found.state not in (State.INDEXED, State.DUPLICATE, State.QUEUED, State.REDIRECT):
            via = "" if found.url == url else f" redirects to {found.url}, which"
            yield f"{url}{via} is not indexed. {found.reason}"
    for site in run.sites.exclude(status=Site.Status.ACTIVE):
        yield f"{site} is not crawled, as its status in the admin is: {site.get_status_display()}."
    for site in run.sites.filter(over_budget=True):
        yield f"{site} has more URLs than its budget of {site.budget:,}. Raise it in the admin."
    urls = urls_of(run)
    if trapped := urls.filter(kind=Kind.PAGE, state=State.REFUSED, reason__in=_TRAPS).count():
        yield f"{trapped:,} URLs look like a crawler trap and were not fetched."
    if failing := urls.filter(kind=Kind.PAGE, failures__gt=0).count():
        yield f"{failing:,} URLs failed and will be tried again later. `inspect URL` says why."
    if _used_up(run):
        yield "--max-pages was reached. What is left stays queued."
