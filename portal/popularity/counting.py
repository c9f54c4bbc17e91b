"""Turning searches and clicks into counts, with each visitor counted once a day."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, date, datetime
from hashlib import blake2b
from typing import Any, NamedTuple

from django.utils import timezone

from portal.corpus.models import Page
from portal.popularity import retention, votes
from portal.popularity.models import FruitlessQuery, Salt, Seen, SiteDay, SiteQuery, Votes
from portal.runtime import bulk
from portal.text.tokens import fold


class Search(NamedTuple):
    visitor: str
    query: str
    page_ids: tuple[int, ...]
    first_position: int
    when: float


class Click(NamedTuple):
    visitor: str
    query: str
    page_id: int
    position: int
    came_back: bool
    when: float


# For each table, the fields that name a row and those that are added up.
_TABLES: dict[bulk.Table, tuple[list[str], list[str]]] = {
    Votes: (["query_id", "page_id", "site"], ["clicks", "returns"]),
    SiteDay: (["site", "day"], ["impressions", "clicks"]),
    SiteQuery: (["site", "query", "day"], ["searches", "clicks"]),
    FruitlessQuery: (["day", "query"], ["searches"]),
}


def tidy(query: str) -> str:
    """A query as it is stored: lower case, single spaces, and nothing that cannot be printed."""
    return "".join(filter(str.isprintable, " ".join(query.lower().split())))


def query_id(query: str) -> int:
    """The same for queries that differ only in case, accents and spaces."""
    return _hash(fold(tidy(query)))


def count(events: Sequence[Search | Click]) -> None:
    page_ids = {page_id for event in events for page_id in _pages_of(event)}
    with bulk.writing():
        sites = dict(Page.objects.filter(pk__among=page_ids).values_list("pk", "site_id"))
        ledger = _Ledger(events, sites, _salt())
        for event in events:
            if isinstance(event, Search):
                ledger.add_search(event)
            elif event.page_id in sites:
                ledger.add_click(event)
        ledger.save()


class _Ledger:
    """What a batch of events adds to the tables, once repeats are left out."""

    def __init__(
        self, events: Sequence[Search | Click], sites: Mapping[int, int], salt: bytes
    ) -> None:
        self.sites = sites
        self.salt = salt
        self.marks = {event: dict(self._marks(event)) for event in events}
        wanted = {mark for marks in self.marks.values() for mark in marks.values()}
        self.seen_before = set(Seen.objects.filter(pk__among=wanted).values_list("pk", flat=True))
        self.seen = set(self.seen_before)
        self.sums: dict[bulk.Table, dict[tuple, Any]] = {t: defaultdict(Counter) for t in _TABLES}

    def add_search(self, search: Search) -> None:
        day = _day(search.when)
        if self._is_new(search, "results"):
            if not search.page_ids:
                self.sums[FruitlessQuery][day, search.query]["searches"] += 1
            for site in self._sites_of(search):
                self.sums[SiteDay][site, day]["impressions"] += 1
        for site in self._sites_of(search):
            if self._is_new(search, site):
                self.sums[SiteQuery][site, search.query, day]["searches"] += 1

    def add_click(self, click: Click) -> None:
        """A return implies its click, which another process may not have saved yet."""
        site, day = self.sites[click.page_id], _day(click.when)
        key = (query_id(click.query), click.page_id, site)
        weight = votes.weight(click.position, click.when)
        if self._is_new(click, "click"):
            self.sums[SiteDay][site, day]["clicks"] += 1
            self.sums[SiteQuery][site, click.query, day]["clicks"] += 1
            # Nothing tells today's visitors from yesterday's. Lest one who comes every day add
            # up to a crowd, the first to click on a result each day only opens its vote.
            if self._is_new(click, "vote opened"):
                self.seen.add(self.marks[click]["return"])
            else:
                self.sums[Votes][key]["clicks"] += weight
        if click.came_back and self._is_new(click, "return"):
            self.sums[Votes][key]["returns"] += weight

    def save(self) -> None:
        bulk.insert(Seen, ["id"], [(mark,) for mark in sorted(self.seen - self.seen_before)])
        for table, (names, amounts) in _TABLES.items():
            rows = [(*key, *(sums[a] for a in amounts)) for key, sums in self.sums[table].items()]
            unique = names[:2] if table is Votes else names
            bulk.insert(table, names + amounts, rows, key=unique, add=amounts)

    def _marks(self, event: Search | Click) -> Iterator[tuple[str | int, int]]:
        """The salted hash of each thing that the event may be the first to do today."""
        query = query_id(event.query)
        who = f"{event.visitor} {query}"
        if isinstance(event, Search):
            yield "results", _hash(f"{who} results {event.first_position}", self.salt)
            for site in set(self._sites_of(event)):
                yield site, _hash(f"{who} site {site}", self.salt)
        else:
            yield "click", _hash(f"{who} click {event.page_id}", self.salt)
            yield "return", _hash(f"{who} return {event.page_id}", self.salt)
            yield "vote opened", _hash(f"{query} {event.page_id}", self.salt)

    def _is_new(self, event: Search | Click, deed: str | int) -> bool:
        mark = self.marks[event][deed]
        is_new = mark not in self.seen
        self.seen.add(mark)
        return is_new

    def _sites_of(self, search: Search) -> list[int]:
        return [self.sites[page_id] for page_id in search.page_ids if page_id in self.sites]


def _salt() -> bytes:
    retention.forget_visitors()
    salt = Salt.objects.first() or Salt.objects.create(
        value=secrets.token_bytes(32), made_at=timezone.now()
    )
    return bytes(salt.value)


def _hash(text: str, salt: bytes = b"") -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8, key=salt).digest(), signed=True)


def _pages_of(event: Search | Click) -> tuple[int, ...]:
    return event.page_ids if isinstance(event, Search) else (event.page_id,)


def _day(when: float) -> date:
    return datetime.fromtimestamp(when, UTC).date()
