"""Help with writing a query: the advanced form and the help page."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from portal.search.advanced import AdvancedForm
from portal.search.request import SearchRequest
from portal.search.views import parameters


def advanced(request: HttpRequest) -> HttpResponse:
    """With `q` or nothing, the form opens filled in. Once sent, it leads to an ordinary search."""
    if "q" in request.GET or not request.GET:
        search = parameters.read(request)
        form = AdvancedForm.from_query(search.query, order=search.order, per_page=search.per_page)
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
