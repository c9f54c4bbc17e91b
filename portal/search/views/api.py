"""The JSON API, as docs/api.md describes it."""

from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from portal.index.engine import EngineUnavailableError
from portal.runtime import ratelimit
from portal.search import service
from portal.search.language import QueryTooLongError
from portal.search.results import Folder, Result, SearchResults
from portal.search.views import failures, parameters
from portal.web.formats import timestamp

SEARCHES_A_MINUTE = 600  # for each visitor, API and feeds together


def allow(request: HttpRequest) -> ratelimit.Verdict:
    return ratelimit.allow("api", ratelimit.visitor_address(request), SEARCHES_A_MINUTE, 60)


@csrf_exempt  # so that a POST is told what is wrong with it
def search(request: HttpRequest) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        return _error(405, "wrong_method", _("Use GET."), {"Allow": "GET, HEAD"})
    if not (verdict := allow(request)):
        return _error(429, "rate_limited", _("Too many requests"), {"Retry-After": verdict.wait})
    if "q" not in request.GET:
        return _error(400, "missing_query", _("Give the query in the parameter q."))
    try:
        found = service.search(parameters.read(request))
    except QueryTooLongError as error:
        return _error(400, "query_too_long", str(error))
    except EngineUnavailableError as error:
        status, _title, advice = failures.describe(error)
        return _error(status, "unavailable", advice, {"Retry-After": failures.RETRY_AFTER})
    return HttpResponse(orjson.dumps(as_json(found)), content_type="application/json")


def as_json(found: SearchResults) -> dict[str, Any]:
    return {
        "query": found.query,
        "total": found.total,
        "page": found.page,
        "suggestion": found.suggestion,
        "results": [_result(result) for result in found.results],
        "folders": _folders(found.folders),
    } | ({"partial": True} if found.partial else {})


def _result(result: Result) -> dict[str, Any]:
    return {
        "url": result.url,
        "title": result.title,
        "snippet": "".join(segment.text for segment in result.snippet).replace("\n", " "),
        "crawled_at": timestamp(result.crawled_at),
        "language": result.language,
    } | ({"missing_words": result.missing_words} if result.missing_words else {})


def _folders(folders: list[Folder]) -> list[dict[str, Any]]:
    return [
        {
            "label": folder.label,
            "count": folder.count,
            "urls": folder.urls,
            "children": _folders(folder.children),
        }
        for folder in folders
        if not folder.is_other
    ]


def _error(
    status: int, code: str, message: str, headers: dict[str, Any] | None = None
) -> HttpResponse:
    body = orjson.dumps({"error": code, "message": message})
    return HttpResponse(body, content_type="application/json", status=status, headers=headers)
