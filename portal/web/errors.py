"""Error pages that say what happened and what to do next."""

from math import ceil

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _


def error_page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    context = {"status": status, "title": title, "advice": advice}
    return render(request, "web/error.html", context, status=status)


def handler400(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        advice = _("What you sent is too large. Go back and send less at a time.")
    else:
        advice = _("The address or the form is malformed. Go back and try again.")
    return error_page(request, 400, _("This request cannot be served"), advice)


def wrong_host(request: HttpRequest) -> HttpResponse:
    advice = _(
        "This portal does not answer to the name that you used. If you run it, set "
        "BOREAL_PUBLIC_URL to the address that visitors use, and start it again."
    )
    return error_page(request, 400, _("This request cannot be served"), advice)


def handler403(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("Your account, if you are signed in, does not give access to this page.")
    return error_page(request, 403, _("Access refused"), advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _(
        "The form has expired or came from another site. Go back, reload the page and send it "
        "again. Cookies must be allowed for this site."
    )
    return error_page(request, 403, _("The form was not accepted"), advice)


def handler404(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("Check the address, or search for what you wanted.")
    return error_page(request, 404, _("There is no such page"), advice)


def too_many_requests(request: HttpRequest, wait_seconds: float) -> HttpResponse:
    advice = _("You have reached the limit for now. Wait a little, then try again.")
    response = error_page(request, 429, _("Too many requests"), advice)
    response["Retry-After"] = ceil(wait_seconds)
    return response


def handler500(request: HttpRequest) -> HttpResponse:
    advice = _("The fault is ours, and it has been logged. Try again in a moment.")
    return error_page(request, 500, _("Something went wrong"), advice)
