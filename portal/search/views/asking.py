"""Help with writing a query: the advanced form and the help page."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone

from portal.search.advanced import AdvancedForm
from portal.search.request import PERIODS, Facet, Refinement, SearchRequest
from portal.search.views import parameters


def advanced(request: HttpRequest) -> HttpResponse:
    """With `q` or nothing, the form opens filled in. Once sent, it leads to an ordinary search."""
    if "q" in request.GET or not request.GET:
        search = parameters.read(request)
        query = " ".join([search.query, *_as_filters(search.refinements)]).strip()
        form = AdvancedForm.from_query(query, order=search.order, per_page=search.per_page)
    elif (form := AdvancedForm(request.GET)).is_valid():
        search = SearchRequest(
            form.query(),
            order=form.cleaned_data["order"],
            per_page=form.cleaned_data["per_page"],
        )
        return HttpResponseRedirect(f"/search?{parameters.write(search)}")
    return render(request, "search/advanced.html", {"form": form})


def help_page(request: HttpRequest) -> HttpResponse:
    return render(request, "search/help.html", {"counts_clicks": settings.COUNT_CLICKS})


def _as_filters(refinements: Sequence[Refinement]) -> Iterator[str]:
    """What "Refine by" chose, in the query language, so that the form does not drop it."""
    for facet in Facet:
        chosen = [each for each in refinements if each.facet == facet]
        yield from (f"-{_as_filter(each)}" for each in chosen if each.excluded)
        if kept := [_as_filter(each) for each in chosen if not each.excluded]:
            yield " OR ".join(kept)


def _as_filter(refinement: Refinement) -> str:
    if refinement.facet == Facet.CRAWLED:
        return f"after:{timezone.now().date() - timedelta(PERIODS[refinement.value] - 1)}"
    return f"{refinement.facet}:{refinement.value}"
