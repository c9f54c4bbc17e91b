"""Steering the crawler: sitemaps, its pace, a new visit to everything, and trying robots.txt."""

from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from portal.frontier import schedule
from portal.frontier.models import Kind, RobotsFile, Site
from portal.frontier.scope import site_host_of
from portal.net.robots import Robots
from portal.net.urls import origin_of, path_of
from portal.pipeline.inspection import explain
from portal.runtime import bulk, ratelimit
from portal.webmasters.console.access import action, owner_view
from portal.webmasters.console.forms import PaceForm, RobotsForm, SitemapForm
from portal.webmasters.console.inspecting import ask_and_tell
from portal.webmasters.console.showing import page_of, show
from portal.webmasters.ownership.territory import Territory
from portal.webmasters.submitting import intake, visits


@owner_view
@require_safe
def settings(request: HttpRequest, territory: Territory) -> HttpResponse:
    return _show(request, territory)


def _show(request: HttpRequest, territory: Territory, **bound: Any) -> HttpResponse:
    delay = max((site.owner_delay for site in territory.own_sites), default=0)
    forms = {"sitemap": SitemapForm(territory), "pace": PaceForm(initial={"delay": round(delay)})}
    listings = territory.urls.filter(Q(kind=Kind.SITEMAP) | Q(kind=Kind.FEED)).order_by("address")
    page = page_of(request, listings.select_related("site"))
    status = 400 if bound else 200
    return show(request, territory, "crawling", status, page=page, why=explain, **forms | bound)


@owner_view
@action
def add_sitemap(request: HttpRequest, territory: Territory) -> HttpResponse:
    form = SitemapForm(territory, request.POST)
    if not form.is_valid():
        return _show(request, territory, sitemap=form)
    address = form.cleaned_data["url"]
    # A page given here by mistake must stay a page. A listing taken for one is found out later.
    path = path_of(address).lower()
    is_listing = path.endswith((".xml", ".txt", ".gz"))
    ask_and_tell(request, territory, address, Kind.SITEMAP if is_listing else Kind.PAGE)
    return redirect("console-crawling", territory.claim.id)


@owner_view
@action
def set_pace(request: HttpRequest, territory: Territory) -> HttpResponse:
    form = PaceForm(request.POST)
    if not form.is_valid():
        return _show(request, territory, pace=form)
    with bulk.writing():
        own = Site.objects.filter(id__among=[site.id for site in territory.own_sites])
        changed = own.update(owner_delay=form.cleaned_data["delay"])
    if changed:
        messages.success(request, _("The pause was saved."))
    else:
        messages.error(request, _("Only the owner of the whole site can do this."))
    return redirect("console-crawling", territory.claim.id)


@owner_view
@action
def recrawl_all(request: HttpRequest, territory: Territory) -> HttpResponse:
    crawled = territory.urls.filter(site__status__in=intake.CRAWLED)
    if not crawled.exists():
        messages.error(request, _("This site is not crawled."))
    elif not ratelimit.allow("recrawl-all", territory.scope, 1, visits.DAY.total_seconds()):
        messages.error(request, _("The whole site can be asked for once a day."))
    else:
        for site in territory.own_sites:
            if site.status in intake.CRAWLED:
                schedule.refresh(site)
        schedule.bring_forward(crawled)  # those in a folder of a wider site
        messages.success(request, _("Every page will be visited again, at the usual pace."))
    return redirect("console-crawling", territory.claim.id)


@owner_view
@require_http_methods(["GET", "HEAD", "POST"])
def try_robots(request: HttpRequest, territory: Territory) -> HttpResponse:
    if request.method != "POST":
        folder = territory.claim.folder
        files = RobotsFile.objects.filter(host=site_host_of(folder))
        file = files.filter(origin=origin_of(folder)).first() or files.first()
        initial = {"url": request.GET.get("url", folder), "content": file.content if file else ""}
        return show(request, territory, "robots", form=RobotsForm(territory, initial=initial))
    form = RobotsForm(territory, request.POST)
    if not form.is_valid():
        return show(request, territory, "robots", 400, form=form)
    rules = Robots(form.cleaned_data["content"])
    rule = rules.rule_for(path_of(form.cleaned_data["url"]))
    return show(request, territory, "robots", form=form, rules=rules, rule=rule)
