"""All that is known of one URL, and fetching it now."""

import logging

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from portal.net.urls import normalise
from portal.operations import steering
from portal.operations.dashboard.frame import needs, screen
from portal.operations.permissions import CHANGE
from portal.pipeline.inspection import inspect
from portal.review.desk.labels import SIGNALS
from portal.web import formats

logger = logging.getLogger(__name__)


@needs()
@require_safe
def show(request: HttpRequest) -> HttpResponse:
    found = inspect(_address(request.GET))
    return screen(
        request,
        "url",
        formats.readable(found.url),
        found=found,
        language=found.page and formats.language_name(found.page.language),
        signals=[SIGNALS[name] for name in found.flags],
        may_fetch=found.site and steering.may_fetch(found.site, found.url),
    )


@needs(CHANGE)
@require_POST
def fetch(request: HttpRequest) -> HttpResponse:
    found = inspect(_address(request.POST))
    if found.site and steering.may_fetch(found.site, found.url):
        steering.fetch_now(found.site, found.url)
        logger.info("%s asked to fetch %s", request.user, found.url)
        messages.success(request, _("It will be fetched ahead of the rest of its site."))
    else:
        words = _("It is banned, was removed by its owner, or is not on a site that is crawled.")
        messages.warning(request, words)
    return redirect(reverse("admin:frontier_url_inspect", query={"url": found.url}))


def _address(parameters: QueryDict) -> str:
    address = normalise(parameters.get("url", ""))
    if address is None:
        raise BadRequest
    return address
