"""The sites that a visitor has hidden. They are kept in a cookie, and nowhere on the server."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _

from portal.search.views import parameters
from portal.web.errors import error_page
from portal.web.preferences import from_own_pages

COOKIE = "hidden_sites"
COOKIE_AGE = 365 * 24 * 3600
LONGEST_COOKIE = 3500  # characters; browsers drop one of over 4,096 in silence


def hidden_sites(request: HttpRequest) -> tuple[str, ...]:
    return tuple(filter(parameters.SITE.fullmatch, request.COOKIES.get(COOKIE, "").split("|")))


def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "search/hidden.html", {"sites": sorted(hidden_sites(request))})


@from_own_pages
def change(request: HttpRequest) -> HttpResponse:
    """Takes `hide` or `show`, and goes back to the search whose query string is in `search`."""
    hide, show = request.POST.get("hide", ""), request.POST.get("show")
    sites = [site for site in hidden_sites(request) if site not in (hide, show)]
    search = parameters.text(request.POST, "search")
    if parameters.SITE.fullmatch(hide):
        sites.append(hide)
        search = search and f"{search}&hid={hide}"
    cookie = "|".join(sites)
    if len(cookie) > LONGEST_COOKIE:
        advice = _("Your list of hidden sites is full. Show one of them again to make room.")
        return error_page(request, 400, _("This site was not hidden"), advice)

    response = HttpResponseRedirect(f"/search?{search}" if search else "/hidden")
    response.set_cookie(
        COOKIE,
        cookie,
        max_age=COOKIE_AGE if sites else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
