"""Adding a site, and the page of one site with its settings."""

import logging

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from portal.corpus.sites import name_site
from portal.frontier.models import Site
from portal.frontier.scope import is_excluded, scope_of
from portal.net.urls import id_of
from portal.operations import steering
from portal.operations.dashboard.frame import needs, screen, site_address
from portal.operations.dashboard.site_forms import NewSiteForm, SettingsForm
from portal.operations.monitoring import figures
from portal.operations.monitoring.backlogs import Survey
from portal.operations.permissions import ADD, CHANGE
from portal.webmasters.console.pages import daily_visits
from portal.webmasters.submitting import approval

logger = logging.getLogger(__name__)


@needs(ADD)
def add(request: HttpRequest) -> HttpResponse:
    form = NewSiteForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return screen(request, "new_site", pgettext("operator", "Add a site"), form=form)
    url = form.cleaned_data["start_url"]
    was_there = Site.objects.filter(id=id_of(scope_of(url))).exists()
    if was_there and not request.user.has_perm(CHANGE):
        raise PermissionDenied
    site = name_site(url)
    logger.info("%s added %s", request.user, site)
    _save(request, site, form)
    approval.release_held()
    if was_there:
        messages.info(request, _("%(site)s was already here.") % {"site": site})
    else:
        messages.success(request, _("%(site)s was added.") % {"site": site})
    return redirect(site_address(site.id))


@needs()
def show(request: HttpRequest, site_id: int) -> HttpResponse:
    site = get_object_or_404(Site, id=site_id)
    is_saving = request.method == "POST"
    if is_saving and not request.user.has_perm(CHANGE):
        raise PermissionDenied
    form = SettingsForm(site, request.POST if is_saving else None)
    if form.is_valid():
        _save(request, site, form)
        messages.success(request, _("The settings are saved."))
        return redirect(site_address(site.id))
    return screen(
        request,
        "site",
        site,
        site=site,
        form=form,
        pages=figures.pages_by_state(site=site),
        chart=daily_visits([site]),
        is_due=site.due_at and site.due_at <= timezone.now(),
        has_crawler=bool(Survey().processes["crawler"]),
        is_deletable=site.status in steering.DELETABLE,
        run=site.runs.exclude(delay=None).order_by("process__started_at").last(),
    )


def _save(request: HttpRequest, site: Site, form: SettingsForm) -> None:
    if not form.edits:
        return
    steering.change_settings(site.id, form.edits)
    logger.info("%s set %r on %s", request.user, form.edits, site)
    site.exclude = form.edits.get("exclude", site.exclude)
    if is_excluded(site, site.start_url):
        messages.warning(request, _("The start URL is excluded, so its links are not followed."))
