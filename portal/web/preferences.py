"""Forms that only set a cookie in the visitor's browser."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from portal.web import addresses, errors

View = Callable[[HttpRequest], HttpResponse]


def from_own_pages(view: View) -> View:
    """Accepts a POST unless another site sent it.

    Browsers name the sender in Origin. A CSRF token instead would give every searcher a cookie.
    """

    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        host = request.get_host()
        ours = (None, f"http://{host}", f"https://{host}", addresses.absolute(request, ""))
        if request.headers.get("Origin") not in ours:
            return errors.stale_form(request)
        return view(request)

    return csrf_exempt(require_POST(checked))
