"""The admin's home page."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from portal.frontier.models import Site, State, VisitCount
from portal.operations.dashboard.frame import screen
from portal.operations.monitoring import figures, health
from portal.operations.monitoring.backlogs import Survey
from portal.operations.permissions import VIEW
from portal.popularity import statistics
from portal.webmasters.console.chart import Chart
from portal.webmasters.submitting import approval

HOURS = 48  # of the chart
MOST_SITES = 6  # of each list; a link leads to the rest
MOST_QUERIES = 12

Answer = VisitCount.Answer
_FAILURES = (Answer.SERVER_ERROR, Answer.NONE)  # a 404 is an ordinary part of any crawl
_STAGES = {
    "crawl": (_("Fetching"), _("sites that are due")),
    "read": (_("Reading"), _("responses that were fetched")),
    "index": (_("Indexing"), _("pages that changed")),
    "settle": (_("Settling"), _("changes of links and popularity")),
    "chores": (_("Work on sites"), _("deletions, recrawls, new settings")),
}
_ROLES = {
    "web": _("Web server"),
    "crawler": _("Crawler"),
    "worker": _("Worker"),
    "scheduler": _("Scheduler"),
}


class HourlyChart(Chart):
    def label(self, column: int) -> str:
        return date_format(self.days[column], "D H:i")


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    queues = {"submissions": approval.awaiting(), "reviews": figures.awaiting_review()}
    if not request.user.has_perm(VIEW):
        return screen(request, "home_of_others", _("Dashboard"), **queues)
    pages, sites = figures.pages_by_state(), figures.sites_by_status()
    return screen(
        request,
        "home",
        _("Dashboard"),
        **queues,
        **_stages(Survey()),
        **_visits(),
        **_hindered_sites(),
        failing=health.failing_parts(),
        pages=pages,
        indexed=pages[State.INDEXED],
        crawled_sites=sites[Site.Status.ACTIVE],
        all_sites=sum(sites.values()),
        disk=figures.disk(),
        fruitless=statistics.fruitless()[:MOST_QUERIES],
    )


def _stages(survey: Survey) -> dict[str, Any]:
    return {
        "stages": [(*_STAGES[backlog.stage], backlog) for backlog in survey.backlogs],
        "roles": [(role, _ROLES[role], living) for role, living in survey.processes.items()],
    }


def _visits() -> dict[str, Any]:
    hours = [figures.this_hour() - timedelta(hours=ago) for ago in reversed(range(HOURS))]
    counts = figures.visits_since(hours[0])
    last_day = [(answer, n) for (answer, hour), n in counts.items() if hour >= hours[-24]]
    return {
        "chart": HourlyChart.of(hours, {a.value: str(a.label) for a in Answer}, counts),  # type: ignore[arg-type]
        "hours": HOURS,
        "visits": sum(number for _answer, number in last_day),
        "failures": sum(number for answer, number in last_day if answer in _FAILURES),
    }


def _hindered_sites() -> dict[str, Any]:
    put_off, over_budget = map(Site.objects.filter, (figures.PUT_OFF, figures.OVER_BUDGET))
    return {
        "put_off": put_off.order_by("-admitted")[:MOST_SITES],
        "put_off_count": put_off.count(),
        "over_budget": over_budget.order_by("-admitted")[:MOST_SITES],
        "over_budget_count": over_budget.count(),
    }
