"""The lists of broken links and of links from other sites."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from portal.frontier import reasons
from portal.index.engine import EngineUnavailableError
from portal.web.errors import error_page
from portal.webmasters.console import link_reports, spreadsheet
from portal.webmasters.console.access import owner_view
from portal.webmasters.console.link_reports import Broken, Inbound
from portal.webmasters.console.showing import page_of, show
from portal.webmasters.ownership.territory import Territory


@dataclass(frozen=True)
class Listing:
    name: str  # of its template, and of its field in LinkReport
    row: Callable[..., Any]
    find: Callable[[Territory], list[Any]]
    header: Sequence[Any]
    cells: Callable[[Any], Iterable[Sequence[object]]]  # the lines that a row gives in a CSV file


def _broken_cells(broken: Broken) -> Iterable[Sequence[object]]:
    reason = reasons.in_words(broken.reason, broken.detail)
    return [(broken.address, reason, broken.pages, holder) for holder in broken.holders]


def _inbound_cells(link: Inbound) -> Iterable[Sequence[object]]:
    return [(link.source, link.target, "" if link.is_endorsed else "nofollow")]


BROKEN = Listing(
    "broken",
    Broken,
    link_reports.find_broken,
    (_("Address"), _("Reason"), _("Pages that link to it"), _("Linked from")),
    _broken_cells,
)
INBOUND = Listing(
    "inbound",
    Inbound,
    link_reports.find_inbound,
    (_("Linked from"), _("Your page"), "rel"),
    _inbound_cells,
)


@owner_view
@require_safe
def links(
    request: HttpRequest, territory: Territory, listing: Listing, as_csv: bool = False
) -> HttpResponseBase:
    try:
        report = None if link_reports.is_small(territory) else link_reports.stored_for(territory)
        stored = getattr(report, listing.name) if report else listing.find(territory)
    except EngineUnavailableError:
        advice = _("Links are looked up in the search index. Try again in a moment.")
        return error_page(request, 503, str(_("The index does not answer")), str(advice))
    rows = [listing.row(*fields) for fields in stored]
    if as_csv and (report is None or report.made_at):
        lines = (line for row in rows for line in listing.cells(row))
        header = [str(title) for title in listing.header]
        return spreadsheet.download(f"{territory.claim} {listing.name}", header, lines)
    page = page_of(request, rows)
    return show(request, territory, listing.name, page=page, report=report, why=reasons.in_words)
