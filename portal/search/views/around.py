"""The pages about one result: its cached copy, its other addresses, and why it ranks as it does."""

from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from markupsafe import Markup

from portal.corpus import copies
from portal.corpus.models import Page, Standing
from portal.extraction.encoding import decode
from portal.net import urls
from portal.search import explanation, language
from portal.search.results import Segment
from portal.search.snippets import Highlighter
from portal.search.views import failures, harmless, hiding, parameters
from portal.web.errors import error_page

# The second line of defence, should anything get past the sanitiser.
CACHED_POLICY = (
    "sandbox; default-src 'none'; style-src 'self'; img-src 'self'; form-action 'none'; "
    "base-uri 'none'; frame-ancestors 'none'"
)


@failures.explained
def cached(request: HttpRequest) -> HttpResponse:
    page = _page(request)
    if page is None or page.noarchive:
        advice = _("The page is not in the index, or its owner asks that no copy be shown.")
        return error_page(request, 404, _("There is no cached copy"), advice)
    query = parameters.text(request.GET, "q").strip()
    mark = partial(Highlighter(language.parse(query)).mark, language=page.language)
    context = {"page": page, "query": query, "copy": _copy(page, mark)}
    response = render(request, "search/cached.html", context)
    response["Content-Security-Policy"] = CACHED_POLICY
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


def other_addresses(request: HttpRequest) -> HttpResponse:
    page = _page(request)
    if page is None:
        raise Http404
    context = {"page": page, "addresses": copies.other_addresses(page.pk)}
    return render(request, "search/addresses.html", context)


@failures.explained
def why(request: HttpRequest) -> HttpResponse:
    search = parameters.read(request, hiding.hidden_sites(request))
    page = _page(request)
    explained = explanation.explain(search, page.pk) if page else None
    if explained is None:
        advice = _("The index has changed since that search. Search again.")
        return error_page(request, 404, _("This page is not among the results"), advice)
    context = {
        "explained": explained,
        "labels": explanation.LABELS,
        "typed": search.query,
        "parameters": parameters.write(search),
    }
    return render(request, "search/why.html", context)


def _page(request: HttpRequest) -> Page | None:
    url = urls.normalise(parameters.text(request.GET, "url"))
    visible = Page.objects.exclude(standing=Standing.BANNED)
    return visible.filter(pk=urls.id_of(url)).first() if url else None


def _copy(page: Page, mark: Callable[[str], list[Segment]]) -> Markup:
    if page.filetype == "html" and (response := page.response):
        source = decode(response.body, response.headers.get("content-type", ""))
        if copy := harmless.from_html(source, page.address, mark):
            return copy
    return harmless.from_text(page.text.content.text, mark)
