"""Broken links and links from other sites, found through the posting lists' field of links.

The work grows with the site, so a large one's lists are made by a worker and kept for a while.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from datetime import timedelta
from typing import NamedTuple

from django.db.models import F, Q
from django.utils import timezone

from portal.corpus.aliases import aliases_of
from portal.corpus.links import unpack
from portal.corpus.models import Outlinks, Page
from portal.frontier.models import State
from portal.index import engines, terms, tree
from portal.index.engine import Reader
from portal.index.fields import Field
from portal.runtime import bulk
from portal.runtime.wake import wake
from portal.webmasters.models import LinkReport
from portal.webmasters.ownership.territory import Territory

# A site with more URLs, or with more pages that link to it, has its lists made by a worker.
MOST_URLS_AT_ONCE = 200
MOST_LINKING_AT_ONCE = 1000
FRESH_FOR = timedelta(minutes=15)
ASK_AGAIN_AFTER = timedelta(minutes=2)  # the message, or its worker, may have been lost

MOST_BROKEN = 2000
HOLDERS_SHOWN = 10
MOST_INBOUND = 10_000
INBOUND_OF_A_DOMAIN = 100  # so that one site's footer does not crowd the others out
_SOURCES_AT_ONCE = 500
_TARGETS_AT_ONCE = 20_000
_ROUNDS = 20


class Broken(NamedTuple):
    address: str
    reason: str  # this and the next as in Url
    detail: str
    pages: int  # how many link to it
    holders: list[str]


class Inbound(NamedTuple):
    source: str
    target: str
    is_endorsed: bool


def is_small(territory: Territory) -> bool:
    ids = list(territory.pages.values_list("id", flat=True)[: MOST_URLS_AT_ONCE + 1])
    if len(ids) > MOST_URLS_AT_ONCE:
        return False
    return engines.current().reader().count(_links_to(ids)).total <= MOST_LINKING_AT_ONCE


def stored_for(territory: Territory) -> LinkReport:
    """What there is, which may be nothing yet. Has a new one made if it is old."""
    now, claim = timezone.now(), territory.claim
    report = LinkReport.objects.filter(claim=claim).first()
    is_fresh = report and report.made_at and report.made_at > now - FRESH_FOR
    if report and (is_fresh or report.asked_at > now - ASK_AGAIN_AFTER):
        return report
    with bulk.writing():
        fields = ["claim", "asked_at", "broken", "inbound"]
        bulk.insert(
            LinkReport, fields, [(claim.id, now, [], [])], key=["claim"], replace=["asked_at"]
        )
        wake("report_links")
    return report or LinkReport(claim=claim, asked_at=now)


def make_next() -> bool:
    """Make the report that has waited longest. False if none waits."""
    waiting = LinkReport.objects.filter(Q(made_at=None) | Q(made_at__lt=F("asked_at")))
    report = waiting.select_related("claim").order_by("asked_at").first()
    if report is None:
        return False
    territory = Territory(report.claim)
    lists = {"broken": find_broken(territory), "inbound": find_inbound(territory)}
    with bulk.writing():
        LinkReport.objects.filter(pk=report.pk).update(made_at=timezone.now(), **lists)
    return True


def find_broken(territory: Territory) -> list[Broken]:
    """The site's URLs that are gone or fail and that a page links to, the most linked first."""
    failing = territory.pages.filter(state__in=(State.GONE, State.ERROR))
    rows = {row[0]: row[1:] for row in failing.values_list("id", "address", "reason", "detail")}
    reader = engines.current().reader()
    links = {target: _links_to([target, *more]) for target, more in aliases_of(rows).items()}
    # Frequencies are quick but count removed pages too, so they only choose what to count.
    roughly = Counter({target: _frequency(reader, query) for target, query in links.items()})
    likely = [target for target, _pages in (+roughly).most_common(MOST_BROKEN)]
    holders = {target: reader.latest(links[target], HOLDERS_SHOWN + 1) for target in likely}
    addresses = _addresses({page_id for ids in holders.values() for page_id in ids})
    found = []
    for target, ids in holders.items():
        if shown := sorted(addresses[i] for i in ids if i in addresses):
            pages = reader.count(links[target]).total if len(ids) > HOLDERS_SHOWN else len(shown)
            found.append(Broken(*rows[target], pages, shown[:HOLDERS_SHOWN]))
    return sorted(found, key=lambda broken: (-broken.pages, broken.address))


def find_inbound(territory: Territory) -> list[Inbound]:
    """Links to the site's known URLs from pages outside it, by the address of their page."""
    targets = dict(territory.pages.values_list("id", "address"))
    reader, taken, found = engines.current().reader(), Counter[str](), []
    for chunk in bulk.chunks(targets, _TARGETS_AT_ONCE):
        wanted = set(chunk)
        for address, row in _outside_sources(reader, territory, chunk, taken):
            links = [
                Inbound(address, targets[target], is_endorsed)
                for blob, is_endorsed in ((row.endorsed, True), (row.unendorsed, False))
                for target in sorted(wanted.intersection(unpack(blob)))
            ][: INBOUND_OF_A_DOMAIN - taken[row.domain]]
            taken[row.domain] += len(links)
            found += links
            if len(found) >= MOST_INBOUND:
                return sorted(found[:MOST_INBOUND])
    return sorted(found)


def _outside_sources(
    reader: Reader, territory: Territory, targets: list[int], taken: Counter[str]
) -> Iterator[tuple[str, Outlinks]]:
    """In rounds, each without the pages already seen and the domains that have had their share."""
    folder = territory.claim.folder
    own: list[tree.Query] = [tree.Terms(Field.SITE, (terms.site_of(folder),))]
    if path := terms.path_term(folder):
        own.append(tree.Terms(Field.PLACES, (path,)))
    links, seen = _links_to(targets), list[int]()
    for _ in range(_ROUNDS):
        full = tuple(domain for domain, count in taken.items() if count >= INBOUND_OF_A_DOMAIN)
        without = (tree.AllOf(tuple(own)), tree.Terms(Field.DOMAIN, full), tree.Ids(tuple(seen)))
        ids = reader.latest(tree.AllOf((links,), without), _SOURCES_AT_ONCE)
        addresses = _addresses(ids)
        for row in Outlinks.objects.filter(pk__among=addresses).defer("anchors"):
            if taken[row.domain] < INBOUND_OF_A_DOMAIN and not territory.covers(addresses[row.pk]):
                yield addresses[row.pk], row
        if len(ids) < _SOURCES_AT_ONCE:
            return
        seen += ids


def _links_to(url_ids: Collection[int]) -> tree.Terms:
    return tree.Terms(Field.LINKS, tuple(map(terms.link_term, url_ids)))


def _frequency(reader: Reader, query: tree.Terms) -> int:
    return sum(reader.frequencies([(query.field, term) for term in query.terms]))


def _addresses(page_ids: Collection[int]) -> dict[int, str]:
    return dict(Page.objects.filter(pk__among=page_ids).values_list("pk", "address"))
