"""Pausing, resuming, recrawling and deleting the sites that were chosen."""

import logging
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from portal.frontier.models import Site
from portal.operations import steering
from portal.operations.dashboard.frame import needs, screen
from portal.operations.permissions import CHANGE, DELETE
from portal.review.desk.frame import IdField

_LONGEST_NAMES = 200  # characters of a message

logger = logging.getLogger(__name__)


class Action(NamedTuple):
    apply: Callable[[Collection[int]], list[Site]]
    logged: str
    done: object  # this and the next are for the operator
    refused: object


_ACTIONS = {
    "pause": Action(
        steering.pause,
        "paused",
        _("Paused, with its pages still in the results: %(sites)s"),
        _("Only a site that is crawled can be paused: %(sites)s"),
    ),
    "resume": Action(
        steering.resume,
        "resumed",
        _("Crawled again: %(sites)s"),
        _("Only a paused site can be resumed: %(sites)s"),
    ),
    "recrawl": Action(
        steering.recrawl,
        "asked to recrawl",
        _("Every page will be fetched again: %(sites)s"),
        _("Only a site that is crawled can be recrawled: %(sites)s"),
    ),
}
_DELETION = Action(
    steering.delete,
    "asked to delete",
    _("Being deleted: %(sites)s"),
    _("Banned, or already being deleted: %(sites)s"),
)


@needs(CHANGE)
@require_POST
def act(request: HttpRequest) -> HttpResponse:
    action = _ACTIONS.get(request.POST.get("action", ""))
    if action is None:
        raise BadRequest
    _apply(request, action)
    return _back(request)


@needs(DELETE)
@require_POST
def delete(request: HttpRequest) -> HttpResponse:
    doomed = Site.objects.filter(id__among=_chosen(request), status__in=steering.DELETABLE)
    if "confirmed" in request.POST or not doomed.exists():
        _apply(request, _DELETION)
        return redirect("admin:frontier_site_changelist")
    return screen(
        request,
        "delete",
        _("Delete with all data?"),
        sites=doomed.order_by("scope").annotate(size=Count("urls")),
        chosen=_chosen(request),
        back=_back(request).url,
    )


def _chosen(request: HttpRequest) -> list[int]:
    try:
        return [IdField(required=True).clean(value) for value in request.POST.getlist("site")]
    except ValidationError:
        raise BadRequest from None


def _apply(request: HttpRequest, action: Action) -> None:
    chosen = _chosen(request)
    if not chosen:
        messages.warning(request, _("Tick at least one site first."))
        return
    applied = action.apply(chosen)
    for site in applied:
        logger.info("%s %s %s", request.user, action.logged, site)
    left = Site.objects.filter(id__among=set(chosen) - {site.id for site in applied})
    if applied:
        messages.success(request, str(action.done) % {"sites": _names(applied)})
    if left:
        messages.warning(request, str(action.refused) % {"sites": _names(left)})


def _names(sites: Iterable[Site]) -> str:
    return Truncator(", ".join(sorted(map(str, sites)))).chars(_LONGEST_NAMES)


def _back(request: HttpRequest) -> HttpResponseRedirect:
    address = request.POST.get("next", "")
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return HttpResponseRedirect(address if is_ours else reverse("admin:frontier_site_changelist"))
