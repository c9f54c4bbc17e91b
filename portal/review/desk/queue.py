"""The queue."""

from typing import NamedTuple

from django.core.paginator import Page as Sheet
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from portal.frontier.models import Site
from portal.net import urls
from portal.review import subjects
from portal.review.desk.frame import for_reviewers, screen
from portal.review.desk.order import Filters, sites_in_order
from portal.spam.models import Case

SITES_PER_SCREEN = 20
CASES_PER_SITE = 5
CASES_OF_ONE_SITE = 100  # on a screen that shows no other


class Group(NamedTuple):
    site: Site
    size: int
    cases: list[Case]


@require_safe
@for_reviewers
def show(request: HttpRequest) -> HttpResponse:
    filters = Filters(request.GET, label_suffix="")
    cases = filters.cases()
    sizes = sites_in_order(cases)
    sheet: Sheet
    if "site" in filters.chosen and sizes:
        sheet = Paginator(cases, CASES_OF_ONE_SITE).get_page(request.GET.get("page"))
        groups = [Group(Site.objects.get(pk=sizes[0][0]), sizes[0][1], list(sheet))]
    else:
        sheet = Paginator(sizes, SITES_PER_SCREEN).get_page(request.GET.get("page"))
        groups = _groups(cases, dict(sheet))
    context = {
        "title": _("Review queue"),
        "filters": filters,
        "query": urlencode(filters.chosen),
        "groups": groups,
        "sheet": sheet,
        "total": sum(size for _site, size in sizes),
        "site_count": len(sizes),
        "named": None if sizes else _named_page(filters.chosen.get("q", "")),
    }
    return screen(request, "queue", context)


def _groups(cases: QuerySet[Case], sizes: dict[int, int]) -> list[Group]:
    sites = Site.objects.in_bulk(sizes)
    # A query for each site reads a few rows of an index; one query would sort all their cases.
    return [
        Group(sites[pk], size, list(cases.filter(site=pk)[:CASES_PER_SITE]))
        for pk, size in sizes.items()
    ]


def _named_page(typed: str) -> subjects.Subject | None:
    """A page that is in no queue can still be judged, by searching for its address."""
    try:
        found = subjects.find([urls.id_of(urls.from_typed(typed))])
    except urls.BadUrlError:
        return None
    return found[0] if found else None
