"""From one response to its outcome. This is where the time goes, so it holds no lock."""

from collections.abc import Mapping

from portal.corpus import links
from portal.corpus.models import Response
from portal.corpus.pages import Version
from portal.extraction.document import Document, UnreadableError
from portal.extraction.encoding import decode
from portal.extraction.listings import read_listing
from portal.frontier import traps
from portal.frontier.models import Kind, State, Url
from portal.frontier.scope import place_of
from portal.net.domains import domain_of
from portal.net.urls import host_of, normalise
from portal.pipeline.outcomes import (
    Failure,
    Indexable,
    Leads,
    NoPage,
    Outcome,
    StyleSheet,
    Unchanged,
)
from portal.pipeline.studies import RecentStudies, Study
from portal.spam import signals

REDIRECTS = (301, 302, 303, 307, 308)
# A meta refresh is a redirect if it is instant, or quick on a page that says next to nothing.
INSTANT_SECONDS = 1
QUICK_SECONDS = 10
SIGNPOST_WORDS = 60
MOST_STYLESHEETS = 8

# The problems that say something lasting of a URL. Any other is a passing failure.
_STATE_OF_PROBLEM = {
    "robots": State.ROBOTS,
    "excluded": State.REFUSED,
    "private_address": State.REFUSED,
    "too_large": State.REFUSED,
    "too_deep": State.REFUSED,
    "too_many_links": State.REFUSED,
    "too_slow": State.REFUSED,
    "crashed": State.REFUSED,
    "unsupported": State.UNSUPPORTED,
    "encrypted": State.UNSUPPORTED,
    "damaged": State.ERROR,
}

_studies = RecentStudies()


def read(response: Response, stylesheets: Mapping[str, str]) -> Outcome:
    if response.problem:
        return of_problem(response.problem, response.detail)
    if response.status not in (200, 203):
        return _of_status(response)
    try:
        return _of_body(response, stylesheets)
    except UnreadableError as error:
        return of_problem(error.cause, error.detail)


def of_problem(problem: str, detail: str) -> Outcome:
    state = _STATE_OF_PROBLEM.get(problem)
    return NoPage(state, problem, detail) if state else Failure(problem, detail)


def _of_status(response: Response) -> Outcome:
    status, address = response.status, response.url.address
    if status == 304 and (response.url.etag or response.url.last_modified):
        return Unchanged()
    if status in REDIRECTS:
        target = normalise(response.headers.get("location", "").partition("\n")[0], address)
        return _redirect(target) if target and target != address else Failure("bad_redirect")
    if status in (404, 410):
        return NoPage(State.GONE, "not_found", str(status))
    if status in (401, 403, 451):
        return Failure("denied", str(status))
    if status in (204, 205):
        return NoPage(State.UNSUPPORTED, "empty")
    return Failure("busy" if status in (429, 503) else "http_error", str(status))


def _redirect(target: str) -> NoPage:
    return NoPage(State.REDIRECT, "redirect", target)


def _of_body(response: Response, stylesheets: Mapping[str, str]) -> Outcome:
    url, body, headers = response.url, response.body, response.headers
    media_type = headers.get("content-type", "")
    kind = Kind.PAGE if _is_a_page_after_all(url, media_type) else url.kind
    if kind == Kind.STYLESHEET or media_type.startswith("text/css"):
        return StyleSheet(decode(body, media_type))
    if kind != Kind.PAGE:
        return read_listing(url.address, body, headers)
    try:
        study = _studies.of(url.address, body, headers, stylesheets)
    except UnreadableError as error:
        if error.cause == "listing":
            return read_listing(url.address, body, headers)
        raise
    return _of_document(url.address, study.draft.at(url.address, headers), study, stylesheets)


def _is_a_page_after_all(url: Url, media_type: str) -> bool:
    """Servers send a missing sitemap or style sheet to their home page."""
    return (
        "html" in media_type
        and not url.address.partition("?")[0].endswith((".xml", ".gz", ".txt", ".css"))
        and place_of(url.address).startswith(url.site.scope)
    )


def _of_document(
    address: str, document: Document, study: Study, stylesheets: Mapping[str, str]
) -> Outcome:
    if document.says_not_found:
        return NoPage(State.GONE, "says_not_found")
    words = study.words
    leads = _leads(address, document, words)
    examination = signals.examine(address, document, words, stylesheets, study.repetition)
    refresh = document.refresh
    # A doorway stays a page, for a reviewer to see.
    if refresh and refresh.url != address and not examination.flags:
        patience = QUICK_SECONDS if len(words) < SIGNPOST_WORDS else INSTANT_SECONDS
        if refresh.seconds <= patience:
            return NoPage(State.REDIRECT, "redirect", refresh.url, leads)
    if "noindex" in document.directives:
        return NoPage(State.NOINDEX, "noindex", leads=leads)
    if document.needs_javascript:
        return NoPage(State.UNSUPPORTED, "needs_javascript", leads=leads)
    if not (document.text or document.title or document.margins):
        return NoPage(State.UNSUPPORTED, "empty", leads=leads)
    version = Version.of(address, document, len(words), study.topics)
    return Indexable(version, study.fingerprint, examination, leads)


def _leads(address: str, document: Document, words: list[str]) -> Leads:
    leads = Leads(stylesheets=document.stylesheets[:MOST_STYLESHEETS])
    if "nofollow" in document.directives:
        return leads
    leads.links = links.gather(address, domain_of(host_of(address)), document.links)
    leads.pages = {link.url: False for link in document.links if not link.endorsed}
    leads.pages |= {link.url: True for link in document.links if link.endorsed}
    if document.canonical:
        leads.pages.setdefault(document.canonical, False)
    leads.feeds = document.feeds
    leads.barren = traps.is_barren(words)
    return leads
