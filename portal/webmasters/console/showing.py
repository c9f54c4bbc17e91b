"""What the pages of one site have in common."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from portal.webmasters.ownership.territory import Territory

ROWS_PER_PAGE = 50
DAYS = 30  # of visits and of searches


def show(
    request: HttpRequest, territory: Territory, name: str, status: int = 200, **context: Any
) -> HttpResponse:
    context |= {"territory": territory, "claim": territory.claim}
    return render(request, f"webmasters/console/{name}.html", context, status=status)


def page_of(request: HttpRequest, rows: Any) -> Page:
    return Paginator(rows, ROWS_PER_PAGE).get_page(request.GET.get("page"))


def to_inspection(territory: Territory, address: str) -> HttpResponse:
    return redirect(reverse("console-inspect", args=[territory.claim.id], query={"url": address}))
