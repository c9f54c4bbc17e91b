"""Writing the outcomes of a batch into the indexes, in one transaction."""

from collections.abc import Sequence
from datetime import timedelta

from portal.corpus import changes, copies, links, pages, repository
from portal.corpus.models import Arrival, Page, Reach, Response
from portal.extraction.document import Listing
from portal.frontier import freshness, reasons, schedule, visits
from portal.frontier.admission import admit
from portal.frontier.models import AT_ONCE, Kind, Site, State, Url
from portal.net.domains import domain_of
from portal.net.urls import host_of, id_of
from portal.pipeline import revisits
from portal.pipeline.discovery import Discoveries
from portal.pipeline.outcomes import (
    Failure,
    Indexable,
    Leads,
    NoPage,
    Outcome,
    StyleSheet,
    Unchanged,
)
from portal.runtime import bulk, marks
from portal.spam import flags, stylesheets
from portal.text import tokens

# A page is given up once its server has failed this often, and for this long.
LOST_AFTER_FAILURES = 6
LOST_AFTER = timedelta(days=30)

_HAS_PAGE = (State.INDEXED, State.DUPLICATE)


def file_batch(batch: Sequence[tuple[Arrival, Outcome]]) -> None:
    with bulk.writing():
        arrivals = Arrival.objects.filter(pk__among=[arrival.pk for arrival, _ in batch])
        open_ids = set(arrivals.values_list("pk", flat=True))  # the others were filed, or are gone
        bulk.delete(arrivals)
        batch = [(arrival, outcome) for arrival, outcome in batch if arrival.pk in open_ids]
        # Read again under the lock: a ban or a newer response may have come since the claim.
        urls = Url.objects.filter(id__among=[arrival.response.url_id for arrival, _ in batch])
        current = {url.id: url for url in urls.exclude(site__status=Site.Status.BANNED)}
        sites = Site.objects.in_bulk({url.site_id for url in current.values()})
        for url in current.values():
            url.site = sites[url.site_id]
        filing = _Filing()
        for arrival, outcome in batch:
            filing.add(current.get(arrival.response.url_id), arrival, outcome)
        filing.write()
        marks.record(marks.Event.READ)


class _Filing:
    def __init__(self) -> None:
        self.urls: list[Url] = []
        self.visits: list[tuple[Url, Response, Outcome]] = []
        self.indexable: dict[int, Indexable] = {}
        self.entries: dict[int, pages.Entry] = {}
        self.without_page: list[int] = []
        self.link_sets: dict[int, links.LinkSet] = {}
        self.without_links: list[int] = []
        self.changed: set[int] = set()
        self.retargeted: set[int] = set()
        self.sheets: dict[int, str] = {}
        self.spent: list[int] = []  # responses
        self.leads: list[tuple[Url, Leads]] = []
        self.discoveries = Discoveries()

    def add(self, url: Url | None, arrival: Arrival, outcome: Outcome) -> None:
        response = arrival.response
        unwanted = url is None or url.state == State.BANNED or url.reason == "removed_by_owner"
        late = url and url.visited_at and url.visited_at > response.fetched_at
        if not arrival.again and (unwanted or late or not isinstance(outcome, Indexable)):
            self.spent.append(response.id)
        if url is None or unwanted:
            return
        if late and not arrival.again:
            if url.admitted and url.due_at is None:  # storing the late response unscheduled it
                revisits.answered(url, url.visited_at or response.fetched_at, changed=False)
                self.urls.append(url)
            return
        self.urls.append(url)
        if not arrival.again:
            self.visits.append((url, response, outcome))
        self._apply(url, response, outcome)

    def _apply(self, url: Url, response: Response, outcome: Outcome) -> None:
        match outcome:
            case Indexable():
                self._add_page(url, response, outcome)
            case NoPage():
                self._add_no_page(url, response, outcome)
            case Failure():
                self._add_failure(url, response, outcome)
            case Listing():
                kind = Kind.FEED if url.kind == Kind.PAGE else url.kind
                listed = len(outcome.pages) + len(outcome.sitemaps)
                self._add_resource(url, response, kind, "listing", str(listed))
                if not response.ingested:
                    self.discoveries.add_listing(url, outcome)
            case StyleSheet():
                self._add_resource(url, response, Kind.STYLESHEET, "stylesheet")
                self.sheets[url.id] = outcome.css
            case _:
                self._clear_failure(url)

    def _add_page(self, url: Url, response: Response, outcome: Indexable) -> None:
        if url.state not in _HAS_PAGE:
            self._set_state(url, State.INDEXED)
        url.kind = Kind.PAGE
        self._clear_failure(url)
        revisits.keep_validators(url, response)
        domain = domain_of(host_of(url.address))
        self.indexable[url.id] = outcome
        self.entries[url.id] = pages.Entry(
            url.address, url.site_id, domain, response.id, response.fetched_at, outcome.version
        )
        self._follow(url, response, outcome.leads)

    def _add_no_page(self, url: Url, response: Response, outcome: NoPage) -> None:
        if url.kind == Kind.STYLESHEET and url.state == State.INDEXED:
            self.sheets[url.id] = ""
        self.without_page.append(url.id)
        self._set_state(url, outcome.state, outcome.reason, outcome.detail)
        revisits.keep_validators(url, None)  # a 304 would not tell that a noindex header is gone
        self._follow(url, response, outcome.leads)
        if outcome.state == State.REDIRECT:
            url.target = id_of(outcome.detail)
            self.retargeted.add(url.target)
            if not response.ingested:
                self.discoveries.add_redirect(url, outcome.detail)

    def _add_failure(self, url: Url, response: Response, outcome: Failure) -> None:
        if url.state in _HAS_PAGE and url.failures >= LOST_AFTER_FAILURES:
            lost = Page.objects.filter(pk=url.id, crawled_at__lt=response.fetched_at - LOST_AFTER)
            if lost.exists():
                self._add_no_page(url, response, NoPage(State.ERROR, outcome.reason))
        # A server that asks us to come back has not failed yet.
        if url.state == State.QUEUED and outcome.reason != "busy":
            url.state = State.ERROR
        if url.state in (State.QUEUED, State.ERROR, State.INDEXED):
            url.reason, url.detail = outcome.reason, outcome.detail

    def _add_resource(
        self, url: Url, response: Response, kind: str, reason: str, detail: str = ""
    ) -> None:
        if url.kind == Kind.PAGE:
            self.without_page.append(url.id)
            self.without_links.append(url.id)
        validators = (url.etag, url.last_modified, url.detail)
        url.kind = kind
        self._set_state(url, State.INDEXED, reason, detail)
        revisits.keep_validators(url, response)
        if validators != (url.etag, url.last_modified, url.detail):
            self.changed.add(url.id)

    def _set_state(self, url: Url, state: State, reason: str = "", detail: str = "") -> None:
        if url.target:
            self.retargeted.add(url.target)
        if state != url.state:
            self.changed.add(url.id)
        revisits.set_state(url, state, reason, detail)

    def _clear_failure(self, url: Url) -> None:
        if url.state == State.INDEXED and url.failures:
            url.reason = url.detail = ""

    def _follow(self, url: Url, response: Response, leads: Leads) -> None:
        if leads.links:
            self.link_sets[url.id] = leads.links
        elif url.visited_at:
            self.without_links.append(url.id)
        if not response.ingested:
            self.leads.append((url, leads))

    def write(self) -> None:
        if self.without_page:
            pages.remove(self.without_page)
        differing = pages.save(self.entries)
        for page_id, old_text in differing.items():
            new_text = self.entries[page_id].version.text
            if old_text and freshness.really_changed(*map(tokens.words, (old_text, new_text))):
                self.changed.add(page_id)
        self._write_visits()
        self._write_links(differing)
        copies.record({page_id: self.indexable[page_id].fingerprint for page_id in differing})
        flags.record({page_id: page.examination for page_id, page in self.indexable.items()})
        for url_id, css in self.sheets.items():
            stylesheets.save(url_id, css)
        repository.discard(self.spent)
        self._admit()
        schedule.update_sites({url.site_id for url in self.urls if url.admitted})

    def _admit(self) -> None:
        read = Page.objects.filter(pk__among=[url.id for url, _ in self.leads])
        copied = set(read.exclude(reach=Reach.EVERYWHERE).values_list("pk", flat=True))
        for url, leads in self.leads:
            self.discoveries.add_leads(url, leads, is_copy=url.id in copied)
        admit(self.discoveries.found)

    def _write_visits(self) -> None:
        for url, response, outcome in self.visits:
            asked_for = url.due_at  # storing the response cleared it, so this is a new request
            if response.ingested:
                pass  # nothing is planned: the file's owner did not ask for a crawl
            elif isinstance(outcome, Failure):
                revisits.failed(url, response.fetched_at)
            else:
                changed, on_mirror = url.id in self.changed, bool(url.site.mirror_of_id)
                revisits.answered(url, response.fetched_at, changed=changed, on_mirror=on_mirror)
            url.visited_at, url.due_at = response.fetched_at, asked_for or url.due_at
        self._confirm([(u, r) for u, r, outcome in self.visits if isinstance(outcome, Unchanged)])
        rows = ((*(getattr(url, name) for name in revisits.FIELDS), url.id) for url in self.urls)
        bulk.update(Url, revisits.FIELDS, rows)
        visits.count(
            (url.site_id, response.fetched_at, response.status)
            for url, response, _ in self.visits
            if not response.ingested and response.problem not in reasons.NO_REQUEST_MADE
        )

    def _confirm(self, unchanged: list[tuple[Url, Response]]) -> None:
        pages.confirm({url.id: response.fetched_at for url, response in unchanged})
        # A validator covers the body alone: new directives in a header need a full fetch.
        for url, response in unchanged:
            if directives := response.headers.get("x-robots-tag"):
                stored = Page.objects.filter(pk=url.id).values_list("response__headers", flat=True)
                if (url.etag or url.last_modified) and any(
                    headers.get("x-robots-tag") != directives for headers in stored
                ):
                    revisits.keep_validators(url, None)
                    url.due_at = AT_ONCE

    def _write_links(self, differing: dict[int, str | None]) -> None:
        if self.without_links:
            links.remove(self.without_links)
        relinked = set(links.replace(self.link_sets)) - differing.keys()
        if relinked or self.retargeted:
            changes.note(relinked | self.retargeted, can_wait=True)
            marks.record(marks.Event.CORPUS_CHANGED)
