"""What the page's script asks and tells, out of the visitor's sight."""

import orjson
from django.http import HttpRequest, HttpResponse

from portal.popularity import audience
from portal.runtime.ratelimit import visitor_address
from portal.search import completion
from portal.search.views import parameters
from portal.web.preferences import from_own_pages


def suggest(request: HttpRequest) -> HttpResponse:
    """Completions, in the form that browsers' address bars also read."""
    typed = parameters.text(request.GET, "q")
    body = orjson.dumps([typed, completion.complete(typed)])
    return HttpResponse(body, content_type="application/x-suggestions+json; charset=utf-8")


@from_own_pages
def click(request: HttpRequest) -> HttpResponse:
    """A click on a result or, with `seconds`, the return from it."""
    index = parameters.number(request.POST, "index")
    if index is not None:
        token = parameters.text(request.POST, "token")
        seconds_away = parameters.number(request.POST, "seconds")
        audience.clicked(token, index, visitor_address(request), seconds_away)
    return HttpResponse(status=204)
