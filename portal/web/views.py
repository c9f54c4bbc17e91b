"""The pages that are about the portal itself."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render


def bot(request: HttpRequest) -> HttpResponse:
    return render(request, "web/bot.html")


def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "web/robots.txt", content_type="text/plain; charset=utf-8")


def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(f"{settings.STATIC_URL}web/icon.png")
