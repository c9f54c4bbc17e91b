"""What became of a URL, and why, gathered from every stage."""

from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from portal.corpus.models import Page
from portal.frontier import reasons
from portal.frontier.models import Site, State, Url
from portal.frontier.scope import site_of
from portal.net.urls import id_of
from portal.spam import flags

_OF_SITE_STATUS: dict[str, str] = {
    Site.Status.PENDING: "site_pending",
    Site.Status.PAUSED: "site_paused",
    Site.Status.BANNED: "site_banned",
}


@dataclass
class Inspection:
    url: str
    state: str
    reason: str  # in words
    site: Site | None = None
    page: Page | None = None
    visited_at: datetime | None = None  # the last attempt, which may have failed
    next_crawl_at: datetime | None = None
    target: str | None = None  # where it redirects, or the copy that is kept
    flags: list[str] = field(default_factory=list)

    @property
    def crawled_at(self) -> datetime | None:
        return self.page.crawled_at if self.page else self.visited_at


def inspect(address: str) -> Inspection:
    """`address` is in normal form."""
    url = Url.objects.select_related("site").filter(id=id_of(address)).first()
    site = url.site if url else site_of(address)
    if url is None:
        return _unknown(address, site)
    found = Inspection(address, url.state, explain(url), site)
    if url.reason not in reasons.NO_REQUEST_MADE:
        found.visited_at = url.visited_at
    if url.site.status == Site.Status.BANNED:
        found.state, found.reason = State.BANNED, reasons.in_words("site_banned")
    if url.due_at and url.site.status == Site.Status.ACTIVE:
        found.next_crawl_at = max(url.due_at, url.site.put_off_until, timezone.now())
    if url.state == State.REDIRECT:
        found.target = url.detail
    elif url.target:
        found.target = Url.objects.filter(id=url.target).values_list("address", flat=True).first()
    found.page = Page.objects.filter(pk=url.id).first()
    found.flags = flags.signal_names(url.id)
    return found


def explain(url: Url) -> str:
    """The reason for a URL's state, in words. Reads `url.site`."""
    site = url.site
    own = reasons.in_words(url.reason, url.detail) if url.reason else reasons.of_state(url.state)
    if url.state == State.INDEXED and url.failures:
        return _("It is in the index, but the last visit failed.") + f" {own}"
    if url.state != State.QUEUED or url.reason:
        return own
    if site.status in _OF_SITE_STATUS:
        return reasons.in_words(_OF_SITE_STATUS[site.status])
    if url.due_at is None:
        return reasons.in_words("being_read")
    if site.put_off_reason:
        why = reasons.in_words(site.put_off_reason, site.put_off_detail)
        return _("Its site is put off for now.") + f" {why}"
    return own


def _unknown(address: str, site: Site | None) -> Inspection:
    if site is None or site.status in (Site.Status.ARCHIVE, Site.Status.DELETING):
        return Inspection(address, State.UNKNOWN, reasons.of_state(State.UNKNOWN), site)
    code = _OF_SITE_STATUS.get(site.status) or ("over_budget" if site.over_budget else "not_linked")
    state = State.BANNED if site.status == Site.Status.BANNED else State.UNKNOWN
    return Inspection(address, state, reasons.in_words(code, str(site.budget)), site)
