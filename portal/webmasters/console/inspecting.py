"""All that is known of one URL, and what its owner can do about it."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from portal.corpus.models import PageText
from portal.corpus.sites import withdraw
from portal.frontier import robots, schedule
from portal.frontier.models import Kind, RobotsFile, Site, State, Url
from portal.frontier.scope import site_host_of
from portal.net.urls import id_of, path_of
from portal.pipeline import inspection
from portal.review.desk.labels import SIGNALS
from portal.runtime import bulk
from portal.webmasters import reach
from portal.webmasters.console.access import action, owner_view
from portal.webmasters.console.forms import AddressForm
from portal.webmasters.console.showing import show, to_inspection
from portal.webmasters.limits import try_later
from portal.webmasters.ownership.territory import Territory
from portal.webmasters.spellings import spellings_of
from portal.webmasters.submitting import intake, visits
from portal.webmasters.submitting.answers import TAKEN

MOST_TEXT_SHOWN = 20_000  # characters
_SOON = timedelta(minutes=1)
_REVISITED = frozenset(State) - {State.UNKNOWN, State.REFUSED, State.BANNED}
_REMOVABLE = (State.INDEXED, State.DUPLICATE, State.QUEUED, State.ERROR)


@owner_view
@require_safe
def inspect(request: HttpRequest, territory: Territory) -> HttpResponse:
    form = AddressForm(territory, request.GET if "url" in request.GET else None)
    if not form.is_valid():
        return show(request, territory, "inspect", 400 if form.is_bound else 200, form=form)
    return show(request, territory, "inspect", form=form, **_findings(form.cleaned_data["url"]))


def _findings(address: str) -> dict[str, Any]:
    found = inspection.inspect(address)
    rules = robots.known_for(address)
    stored = PageText.objects.filter(pk=id_of(address)).first()
    text = stored.content.text if stored else ""
    return {
        "found": found,
        "label": State(found.state).label,
        "is_due": bool(found.next_crawl_at and found.next_crawl_at <= timezone.now()),
        "is_moving": _is_moving(found),
        "has_rules": rules is not None,
        "rule": rules and rules.rule_for(path_of(address)),
        "text": text[:MOST_TEXT_SHOWN],
        "is_cut": len(text) > MOST_TEXT_SHOWN,
        "signals": [SIGNALS[name] for name in found.flags],
        "can_remove": found.state in _REMOVABLE,
        "is_removed": _rows_of(address).filter(reason=visits.REMOVED).exists(),
    }


def _is_moving(found: inspection.Inspection) -> bool:
    """Whether a visit is near, or was made and is being read."""
    if found.next_crawl_at:
        return found.next_crawl_at < timezone.now() + _SOON
    is_crawled = found.site is not None and found.site.status == Site.Status.ACTIVE
    return found.state == State.QUEUED or (is_crawled and found.state in _REVISITED)


@owner_view
@action
def recrawl(request: HttpRequest, territory: Territory) -> HttpResponse:
    form = AddressForm(territory, request.POST)
    if not form.is_valid():
        return show(request, territory, "inspect", 400, form=form)
    address = form.cleaned_data["url"]
    with bulk.writing():
        _lift_removal(address)
        if _rows_of(address).filter(state=State.ROBOTS).exists():  # the owner may have mended it
            RobotsFile.objects.filter(host=site_host_of(address)).update(expires_at=timezone.now())
    ask_and_tell(request, territory, address, intake.kind_of(address))
    return to_inspection(territory, address)


def ask_and_tell(request: HttpRequest, territory: Territory, address: str, kind: Kind) -> None:
    try:
        answer = intake.submit({address: kind}, visits.OWNER, territory.claim.folder)[address]
    except reach.BusyError as busy:
        messages.error(request, try_later(busy.wait))
    else:
        tell = messages.success if answer in TAKEN else messages.error
        tell(request, str(answer.label))


def _lift_removal(address: str) -> None:
    """Should the request that follows be refused, the page is visited in its ordinary turn."""
    removed = _rows_of(address).filter(reason=visits.REMOVED)
    sites = set(removed.values_list("site", flat=True))
    removed.update(state=State.QUEUED, reason="", due_at=timezone.now())
    schedule.update_sites(sites)


@owner_view
@action
def remove(request: HttpRequest, territory: Territory) -> HttpResponse:
    form = AddressForm(territory, request.POST)
    if not form.is_valid():
        return show(request, territory, "inspect", 400, form=form)
    address = form.cleaned_data["url"]
    with bulk.writing():
        urls = list(_rows_of(address).filter(state__in=_REMOVABLE))
        # Or one of its copies would be shown in its place.
        copies = territory.pages.filter(state=State.DUPLICATE, target__among=[u.id for u in urls])
        removed = {*urls, *copies}
        for url in removed:
            withdraw(url.site, url.address)
    if not removed:
        messages.warning(request, _("There is no page to remove at this address."))
        return to_inspection(territory, address)
    told = _("The page is out of the results, until you ask for a new visit.")
    if others := len(removed) - 1:
        also = ngettext("So is %(count)d copy of it.", "So are %(count)d copies of it.", others)
        told += " " + also % {"count": others}
    messages.success(request, told)
    return to_inspection(territory, address)


def _rows_of(address: str) -> QuerySet[Url]:
    return Url.objects.filter(id__among=[id_of(spelling) for spelling in spellings_of(address)])
