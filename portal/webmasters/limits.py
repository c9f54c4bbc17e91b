"""Turning a form away for now, without losing what was typed into it."""

from math import ceil
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext

HOUR = 3600


def try_later(seconds: int) -> str:
    minutes = ceil(seconds / 60)
    return ngettext(
        "Too many requests for now. Try again in %(minutes)d minute.",
        "Too many requests for now. Try again in %(minutes)d minutes.",
        minutes,
    ) % {"minutes": minutes}


def refusing_form(
    request: HttpRequest, template: str, context: dict[str, Any], seconds: int
) -> HttpResponse:
    context["form"].add_error(None, try_later(seconds))
    response = render(request, template, context, status=429)
    response["Retry-After"] = seconds
    return response
