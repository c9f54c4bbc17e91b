"""How often a site is shown and clicked, and for which queries."""

from collections import Counter
from datetime import date

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from portal.popularity import statistics
from portal.popularity.statistics import Day, QueryCount
from portal.webmasters.console import spreadsheet
from portal.webmasters.console.access import owner_view
from portal.webmasters.console.chart import Chart, Series
from portal.webmasters.console.showing import DAYS, page_of, show
from portal.webmasters.ownership.territory import Territory


@owner_view
@require_safe
def searches(request: HttpRequest, territory: Territory) -> HttpResponse:
    daily = _daily(territory)
    days = [day.day for day in daily]
    return show(
        request,
        territory,
        "searches",
        shown=Chart(days, [Series("shown", _("Impressions"), [d.impressions for d in daily])]),
        clicked=Chart(days, [Series("clicked", _("Clicks"), [d.clicks for d in daily])]),
        page=page_of(request, _queries(territory)),
        enough=statistics.ENOUGH_SEARCHES,
    )


@owner_view
@require_safe
def days_csv(request: HttpRequest, territory: Territory) -> StreamingHttpResponse:
    header = (_("Day"), _("Impressions"), _("Clicks"))
    return spreadsheet.download(f"{territory.claim} days", header, _daily(territory))


@owner_view
@require_safe
def queries_csv(request: HttpRequest, territory: Territory) -> StreamingHttpResponse:
    header = (_("Query"), _("Searches"), _("Clicks"))
    return spreadsheet.download(f"{territory.claim} queries", header, _queries(territory))


def _daily(territory: Territory) -> list[Day]:
    impressions, clicks = Counter[date](), Counter[date]()
    for site in territory.own_sites:
        for day in statistics.daily(site.id, DAYS):
            impressions[day.day] += day.impressions
            clicks[day.day] += day.clicks
    return [Day(day, impressions[day], clicks[day]) for day in impressions]


def _queries(territory: Territory) -> list[QueryCount]:
    searches, clicks = Counter[str](), Counter[str]()
    for site in territory.own_sites:
        for count in statistics.queries(site.id, DAYS):
            searches[count.query] += count.searches
            clicks[count.query] += count.clicks
    return [QueryCount(query, number, clicks[query]) for query, number in searches.most_common()]
