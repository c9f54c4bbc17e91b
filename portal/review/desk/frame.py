"""What the desk's screens share: who may see them, and what stands around them."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.db.models import Count, Max, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode

from portal.review.models import PERMISSION
from portal.spam.models import Decision

LARGEST_ID = 2**63 - 1

for_reviewers = permission_required(PERMISSION, raise_exception=True)


class IdField(forms.IntegerField):
    def __init__(self, required: bool = False) -> None:
        super().__init__(
            min_value=0, max_value=LARGEST_ID, required=required, widget=forms.HiddenInput
        )


class _Notice(forms.Form):
    done = IdField()


def screen(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    frame = admin.site.each_context(request) | {
        "is_nav_sidebar_enabled": False,
        "screen": template,
        "done": _just_done(request),
        "latest_decision": Decision.objects.aggregate(latest=Max("pk", default=0))["latest"],
    }
    return render(request, f"admin/review/{template}.html", frame | context, using="django")


def address(name: str, *args: int, **query: str | int) -> str:
    """The address of one of the desk's screens."""
    parameters = urlencode({key: value for key, value in query.items() if value})
    return reverse(f"admin:review_{name}", args=args) + (parameters and f"?{parameters}")


def _just_done(request: HttpRequest) -> Decision | None:
    """The decision that led to this screen, which offers to undo it."""
    notice = _Notice(request.GET)
    if not notice.is_valid() or notice.cleaned_data["done"] is None:
        return None
    decisions = Decision.objects.filter(pk=notice.cleaned_data["done"], undone_at=None)
    return decisions.annotate(size=Count("rulings"), address=Min("rulings__address")).first()
