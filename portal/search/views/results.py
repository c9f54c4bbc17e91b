"""The home page and the results page."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from portal.corpus.models import Page
from portal.popularity import audience
from portal.runtime.ratelimit import visitor_address
from portal.search import service
from portal.search.request import SearchRequest
from portal.search.results import SearchResults
from portal.search.views import failures, folder_map, hiding, parameters, refinements
from portal.search.views.links import Links, page_numbers


def home(request: HttpRequest) -> HttpResponse:
    return render(request, "search/home.html", {"is_empty": not Page.objects.exists()})


@failures.explained
def results(request: HttpRequest) -> HttpResponse:
    search = parameters.read(request, hiding.hidden_sites(request))
    if not search.query:
        return redirect("home")
    found = service.search(search)
    search = replace(search, page=found.page, folder=found.trail[-1].key if found.trail else "")
    links = Links(search)
    just_hidden = request.GET.get("hid")
    context: dict[str, object] = {
        "search": search,
        "typed": search.query,
        "found": found,
        "links": links,
        "page_numbers": page_numbers(found.page, found.pages),
        "choices": refinements.choices(search, found, links),
        "chosen": refinements.chosen(search, links),
        "just_hidden": just_hidden if just_hidden in search.hidden_sites else "",
        "is_empty": not found.total and not Page.objects.exists(),
    }
    if request.GET.get("view") == "map" and found.folders:
        context["tiles"] = folder_map.tiles(found.folders)
        context["sample_titles"] = folder_map.sample_titles(found.folders)
    else:
        context["token"] = _note_shown(request, search, found)
    response = render(request, "search/results.html", context)
    response["Cache-Control"] = "private"
    return response


def _note_shown(request: HttpRequest, search: SearchRequest, found: SearchResults) -> str:
    if not found.results and (search.refinements or search.hidden_sites):
        return ""  # the visitor's own filters emptied it: the query is not a fruitless one
    page_ids = [result.page_id for result in found.results]
    first_position = found.results[0].position if found.results else 1
    return audience.shown(search.query, page_ids, first_position, visitor_address(request))
