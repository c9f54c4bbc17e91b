"""A site's overview, and the lists of its pages by state."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Count, QuerySet, Sum
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from portal.frontier import reasons
from portal.frontier.models import Site, State, Url, VisitCount
from portal.pipeline.inspection import explain
from portal.runtime import bulk
from portal.webmasters.console import spreadsheet
from portal.webmasters.console.access import owner_view
from portal.webmasters.console.appeals import penalised
from portal.webmasters.console.chart import Chart
from portal.webmasters.console.showing import DAYS, page_of, show
from portal.webmasters.ownership.territory import Territory


@owner_view
@require_safe
def overview(request: HttpRequest, territory: Territory) -> HttpResponse:
    return show(
        request,
        territory,
        "overview",
        counts=_counts(territory),
        visits=daily_visits(territory.own_sites),
        hindrance=_hindrance(territory.site),
        is_penalised=penalised(territory).exists(),
    )


@owner_view
@require_safe
def pages(request: HttpRequest, territory: Territory) -> HttpResponse:
    state, urls = _chosen(request, territory)
    page = page_of(request, urls.values_list("id", flat=True))
    rows = list(_explained(list(page)))
    counts = _counts(territory)
    return show(request, territory, "pages", counts=counts, state=state, page=page, rows=rows)


@owner_view
@require_safe
def pages_csv(request: HttpRequest, territory: Territory) -> StreamingHttpResponse:
    state, urls = _chosen(request, territory)
    rows = (
        (url.address, url.get_state_display(), reason, url.visited_at)
        for chunk in bulk.chunks(list(urls.values_list("id", flat=True)), 2000)
        for url, reason in _explained(chunk)
    )
    header = (_("Address"), _("State"), _("Reason"), _("Last visit (UTC)"))
    return spreadsheet.download(f"{territory.claim} {state or 'pages'}", header, rows)


def _chosen(request: HttpRequest, territory: Territory) -> tuple[str, QuerySet[Url]]:
    state, urls = request.GET.get("state", ""), territory.pages.order_by("address")
    return (state, urls.filter(state=state)) if state in State.values else ("", urls)


def _explained(url_ids: list[int]) -> Iterator[tuple[Url, str]]:
    urls = Url.objects.filter(id__among=url_ids).order_by("address").prefetch_related("site")
    return ((url, explain(url)) for url in urls)


def _counts(territory: Territory) -> dict[State, int]:
    counts = dict(territory.pages.values_list("state").annotate(number=Count("*")))
    order = [State.INDEXED, *(state for state in State if state != State.INDEXED)]
    return {state: counts[state] for state in order if state in counts}


def daily_visits(sites: list[Site]) -> Chart:
    today = timezone.now().date()
    days = [today - timedelta(ago) for ago in reversed(range(DAYS))]
    since = datetime.combine(days[0], time(), UTC)
    hours = VisitCount.objects.filter(site__in=sites, hour__gte=since)
    counts: Counter[tuple[str, date]] = Counter()
    for answer, hour, number in hours.values_list("answer", "hour").annotate(number=Sum("count")):
        counts[answer, hour.date()] += number
    return Chart.of(days, {a.value: str(a.label) for a in VisitCount.Answer}, counts)


def _hindrance(site: Site | None) -> str:
    """What keeps the crawler from the site as a whole, in words."""
    if site is None or site.status in (Site.Status.ARCHIVE, Site.Status.DELETING):
        return _("This site is not crawled.")
    if site.status != Site.Status.ACTIVE:
        return {
            Site.Status.PENDING.value: _("This site awaits an administrator’s approval."),
            Site.Status.PAUSED.value: _("The operator has paused the crawl of this site."),
            Site.Status.BANNED.value: _("An administrator banned this site."),
        }[site.status]
    if site.put_off_reason:
        why = reasons.in_words(site.put_off_reason, site.put_off_detail)
        return _("The crawl is put off for now.") + f" {why}"
    if site.over_budget:
        return _("This site has used up its budget of %(budget)d URLs.") % {"budget": site.budget}
    return ""
