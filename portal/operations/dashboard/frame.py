"""What the operator's screens share."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from portal.operations.permissions import VIEW

ROWS_PER_PAGE = 50


def needs(*permissions: str) -> Any:
    return permission_required([VIEW, *permissions], raise_exception=True)


def screen(request: HttpRequest, name: str, title: object, **context: Any) -> HttpResponse:
    context |= admin.site.each_context(request) | {"title": title}
    return render(request, f"admin/operations/{name}.html", context, using="django")


def site_address(site_id: int) -> str:
    return reverse("admin:frontier_site_change", args=[site_id])
