"""Which of some copies of one page to keep."""

import re
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from portal.corpus.likeness import MIN_VERSION_RESEMBLANCE, resemblance
from portal.net.urls import path_of

# Between pages first seen this close together, the order tells of the crawler and not of the web.
ONE_CRAWL = timedelta(days=1)
MOST_FAMILIES = 8  # in one group; the pages left after that stand alone

INDEX_FILE = re.compile(r"(?<=/)(?:index|default)\.\w+$", re.IGNORECASE)
_LANGUAGE_MARK = re.compile(r"[/.=]([a-z]{2})(?:[-_][a-z]{2})?(?=[/.&]|$)", re.IGNORECASE)


class Copy(NamedTuple):
    id: int
    address: str
    site: int
    language: str
    first_crawled_at: datetime
    sketch: bytes
    defers: bool  # it names another of the copies as its canonical
    on_mirror: bool
    flagged: bool
    citations: int  # how many other domains link to it


def families(group: list[Copy]) -> list[list[Copy]]:
    """Copies of copies can drift from one text to another, by chance or to hide a rival's page.
    So a page folds only into one that it resembles, and the rest of the group chooses again.
    """
    found: list[list[Copy]] = []
    while group and len(found) < MOST_FAMILIES:
        kept = choose(group)[0]
        rest: list[Copy] = []
        found.append([])
        for copy in group:
            alike = resemblance(copy.sketch, kept.sketch) >= MIN_VERSION_RESEMBLANCE
            (found[-1] if alike else rest).append(copy)
        group = rest
    return found + [[copy] for copy in group]


def choose(copies: Collection[Copy]) -> list[Copy]:
    """The best copy of each site, the best of all first."""
    sites = defaultdict(list)
    for copy in copies:
        sites[copy.site].append(copy)
    earliest = min(copy.first_crawled_at for copy in copies)

    def claim(own: list[Copy]) -> tuple[object, ...]:
        since = min(copy.first_crawled_at for copy in own)
        return (
            all(copy.defers for copy in own),
            own[0].on_mirror,
            (since - earliest) // ONE_CRAWL,
            all(copy.flagged for copy in own),
            -max(copy.citations for copy in own),
            since,
            min(copy.address for copy in own),
        )

    return [_best_of_site(own) for own in sorted(sites.values(), key=claim)]


def _best_of_site(copies: list[Copy]) -> Copy:
    earliest = min(copy.first_crawled_at for copy in copies)
    return min(
        copies,
        key=lambda copy: (
            copy.defers,
            (copy.first_crawled_at - earliest) // ONE_CRAWL,
            copy.flagged,
            *_awkwardness(copy),
        ),
    )


def _awkwardness(copy: Copy) -> tuple[object, ...]:
    """Least for the address that a person would give: `/en/` before `/da/index.html?print=1`."""
    path = path_of(copy.address)
    marks = {mark.lower() for mark in _LANGUAGE_MARK.findall(path)}
    return (
        "?" in path,
        bool(marks) and copy.language not in marks,
        INDEX_FILE.search(path) is not None,
        -copy.citations,
        len(path),
        not copy.address.startswith("https:"),
        len(copy.address),
        copy.address,
    )
