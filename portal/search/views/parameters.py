"""A search as a query string, both ways. A value that makes no sense is taken as absent."""

import re

from django.http import HttpRequest, QueryDict

from portal.search.request import (
    DEFAULT_PER_PAGE,
    MOST_PER_PAGE,
    PERIODS,
    Facet,
    Order,
    Refinement,
    SearchRequest,
)
from portal.web.formats import as_parameter

MOST_REFINEMENTS = 50
EXCLUDE = "not_"  # before the name of a facet
SITE = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)

_NOT_TEXT = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_NUMBER = re.compile(r"[0-9]{1,40}")
_VALUES = {
    Facet.SITE: SITE,
    Facet.LANGUAGE: re.compile(r"[a-z]{2,3}"),
    Facet.FILETYPE: re.compile(r"[a-z0-9]{1,8}"),
    Facet.CRAWLED: re.compile("|".join(PERIODS)),
}
_REFINING = {prefix + facet: (facet, bool(prefix)) for facet in Facet for prefix in ("", EXCLUDE)}


def text(values: QueryDict, name: str) -> str:
    return _NOT_TEXT.sub(" ", values.get(name, ""))


def number(values: QueryDict, name: str) -> int | None:
    digits = values.get(name, "").strip()
    return int(digits) if _NUMBER.fullmatch(digits) else None


def read(request: HttpRequest, hidden_sites: tuple[str, ...] = ()) -> SearchRequest:
    values = request.GET
    refinements = dict.fromkeys(
        Refinement(facet, value, excluded)
        for name, (facet, excluded) in _REFINING.items()
        if name in values
        for value in values.getlist(name)
        if _VALUES[facet].fullmatch(value)
    )
    return SearchRequest(
        query=text(values, "q").strip(),
        page=number(values, "page") or 1,
        per_page=min(number(values, "per_page") or DEFAULT_PER_PAGE, MOST_PER_PAGE),
        order=Order.DATE if values.get("order") == Order.DATE else Order.RELEVANCE,
        folder=text(values, "folder"),
        refinements=tuple(refinements)[:MOST_REFINEMENTS],
        hidden_sites=hidden_sites,
        language=request.LANGUAGE_CODE,
    )


def write(search: SearchRequest) -> str:
    """The query string that `read` takes back, without what is at its default."""
    parts = [f"q={as_parameter(search.query)}"]
    parts += [
        f"{EXCLUDE if each.excluded else ''}{each.facet}={as_parameter(each.value)}"
        for each in search.refinements
    ]
    if search.order != Order.RELEVANCE:
        parts.append(f"order={search.order}")
    if search.per_page != DEFAULT_PER_PAGE:
        parts.append(f"per_page={search.per_page}")
    if search.folder:
        parts.append(f"folder={as_parameter(search.folder)}")
    if search.page != 1:
        parts.append(f"page={search.page}")
    return "&".join(parts)
