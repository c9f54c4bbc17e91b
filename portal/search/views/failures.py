"""The pages for a search that cannot be run."""

import logging
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from portal.index.engine import EngineUnavailableError
from portal.search.language import QueryTooLongError
from portal.search.views import parameters
from portal.web.preferences import View

logger = logging.getLogger(__name__)

RETRY_AFTER = 10  # seconds


def describe(error: QueryTooLongError | EngineUnavailableError) -> tuple[int, str, str]:
    """The status, a title and advice."""
    if isinstance(error, QueryTooLongError):
        return 400, _("This query is too long"), str(error)
    logger.warning("A search was refused, as the index does not answer: %s", error)
    advice = _("The index is not answering at the moment. Try again in a few seconds.")
    return 503, _("Search is unavailable"), advice


def explained(view: View) -> View:
    """Shows the failure with the query still in the box."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        try:
            return view(request)
        except (QueryTooLongError, EngineUnavailableError) as error:
            status, title, advice = describe(error)
        typed = parameters.text(request.GET, "q")
        context = {"status": status, "title": title, "advice": advice, "typed": typed}
        response = render(request, "web/error.html", context, status=status)
        if status == 503:
            response["Retry-After"] = RETRY_AFTER
        return response

    return guarded
