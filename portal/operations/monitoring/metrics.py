"""/metrics, in version 0.0.4 of the Prometheus text format. Any web process gives the same."""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from portal.frontier.models import Site, VisitCount
from portal.operations.monitoring import figures, health
from portal.operations.monitoring.backlogs import Survey
from portal.operations.permissions import VIEW

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_REFUSAL = "Send BOREAL_METRICS_TOKEN as a bearer token, or sign in as an operator.\n"


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if _has_token(request) or (request.user.is_staff and request.user.has_perm(VIEW)):
        return HttpResponse("".join(_families()), CONTENT_TYPE)
    challenge = {"WWW-Authenticate": "Bearer"}
    return HttpResponse(_REFUSAL, "text/plain", HTTPStatus.UNAUTHORIZED, headers=challenge)


def _has_token(request: HttpRequest) -> bool:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    expected = settings.METRICS_TOKEN.strip()
    is_offered = bool(expected) and scheme.lower() == "bearer"
    return is_offered and constant_time_compare(token.strip(), expected)


def _families() -> Iterator[str]:
    pages = {state.value: number for state, number in figures.pages_by_state().items()}
    yield _gauges("pages", "Pages in each state.", "state", pages)
    yield _gauges("sites", "Sites of each status.", "status", figures.sites_by_status())
    put_off = Site.objects.filter(figures.PUT_OFF).count()
    yield _gauge("sites_put_off", "Crawled sites that are put off after a failure.", put_off)
    over_budget = Site.objects.filter(figures.OVER_BUDGET).count()
    yield _gauge("sites_over_budget", "Crawled sites with more URLs than allowed.", over_budget)
    yield _gauge("review_cases", "Pages and sites that await review.", figures.awaiting_review())

    hour = figures.this_hour() - timedelta(hours=1)
    counts = figures.visits_since(hour)
    visits = {answer: counts.get((answer, hour), 0) for answer in VisitCount.Answer.values}
    yield _gauges("last_hour_visits", "Visits in the last full hour.", "answer", visits)

    yield from _of_stages(Survey())
    failing = health.failing_parts()
    yield _gauge("engine_up", "1 if the search engine answers.", int("engine" not in failing))
    disk = figures.disk()
    yield _gauge("data_folder_bytes", "Size of the data folder.", disk.folder)
    yield _gauge("disk_free_bytes", "Room left on the data folder's disk.", disk.free)
    if disk.database is not None:
        yield _gauge("database_bytes", "Size of the PostgreSQL database.", disk.database)


def _of_stages(survey: Survey) -> Iterator[str]:
    sizes = {b.stage: b.size for b in survey.backlogs}
    waits = {b.stage: round((b.waited or timedelta()).total_seconds()) for b in survey.backlogs}
    stalls = {b.stage: int(b.is_stalled) for b in survey.backlogs}
    living = {role: len(processes) for role, processes in survey.processes.items()}
    yield _gauges("stage_waiting", "Work that waits in each stage.", "stage", sizes)
    yield _gauges("stage_wait_seconds", "How long the oldest work has waited.", "stage", waits)
    yield _gauges("stage_stalled", "1 if the stage has stopped moving.", "stage", stalls)
    yield _gauges("processes", "Living processes of each role.", "role", living)


def _gauge(name: str, meaning: str, value: int) -> str:
    return f"{_heading(name, meaning)}boreal_{name} {value}\n"


def _gauges(name: str, meaning: str, label: str, values: Mapping[str, int]) -> str:
    """The labels' values are all constants of ours, so none needs escaping."""
    samples = (f'boreal_{name}{{{label}="{key}"}} {value}\n' for key, value in values.items())
    return _heading(name, meaning) + "".join(samples)


def _heading(name: str, meaning: str) -> str:
    return f"# HELP boreal_{name} {meaning}\n# TYPE boreal_{name} gauge\n"
