"""What a visit does to its URL's row: the state, the validators and the time of the next one."""

from datetime import datetime, timedelta

from django.utils.http import parse_http_date_safe

from portal.corpus.models import Response
from portal.frontier import freshness
from portal.frontier.freshness import History
from portal.frontier.models import Kind, State, Url

FIELDS = [
    *("state", "reason", "detail", "target", "kind", "due_at", "visited_at", "failures"),
    *("etag", "last_modified", "changes_seen", "seconds_watched"),
]
# The start page and the listings are how new pages are found, so they are never left for long.
LONGEST_FOR_A_WAY_IN = freshness.DAY
SHORTEST_FOR_NO_PAGE = freshness.DAY
MIRROR_SLOWNESS = 8
_LONGEST_VALIDATOR = 300


def set_state(url: Url, state: State, reason: str = "", detail: str = "") -> None:
    url.state, url.reason, url.detail, url.target = state, reason, detail, None


def keep_validators(url: Url, response: Response | None) -> None:
    headers = response.headers if response and not response.ingested else {}
    values = (headers.get(name, "").partition("\n")[0] for name in ("etag", "last-modified"))
    url.etag, url.last_modified = (v if len(v) <= _LONGEST_VALIDATOR else "" for v in values)


def answered(url: Url, at: datetime, *, changed: bool, on_mirror: bool = False) -> None:
    """Learn from a visit that had an answer, and plan the next."""
    if url.visited_at and url.seconds_watched:
        elapsed = (at - url.visited_at).total_seconds()
        history = History(url.changes_seen, url.seconds_watched)
        history = history.after_visit(elapsed, changed=changed)
    else:
        history = History.first(_age(url, at))
    url.changes_seen, url.seconds_watched = history
    interval = history.interval(front_page=url.depth == 0 or url.kind == Kind.FEED)
    if url.state not in (State.INDEXED, State.DUPLICATE):
        interval = max(interval * 4, SHORTEST_FOR_NO_PAGE)
    if on_mirror:
        interval *= MIRROR_SLOWNESS
    is_listing = url.kind in (Kind.SITEMAP, Kind.FEED) and url.state == State.INDEXED
    longest = LONGEST_FOR_A_WAY_IN if url.depth == 0 or is_listing else freshness.LONGEST
    url.failures = 0
    url.due_at = at + timedelta(seconds=min(interval, longest))


def _age(url: Url, at: datetime) -> float:
    modified = parse_http_date_safe(url.last_modified)
    return at.timestamp() - modified if modified and url.depth else 0


def failed(url: Url, at: datetime) -> None:
    url.failures = min(url.failures + 1, len(freshness.BACK_OFF))
    # A server that refuses will not think better of it in seconds.
    hopeless = url.reason in ("denied", "bad_redirect") or (
        url.reason == "http_error" and url.detail.startswith("4") and url.detail != "408"
    )
    wait = freshness.back_off(url.failures)
    url.due_at = at + timedelta(seconds=max(wait, freshness.HOUR) if hopeless else wait)
