"""Reading the link graph from the database, while others may be writing to it."""

from collections import defaultdict
from itertools import count

import numpy as np
from django.db.models import QuerySet, Value
from scipy import sparse

from portal.corpus.models import Outlinks, Page, Standing
from portal.frontier.models import Site, Url
from portal.popularity.graphs import DomainGraph, PageGraph, by_domain, without_loops
from portal.runtime import bulk

_CHUNK = 5000  # rows held at once
_DOUBLINGS = 5  # a chain of up to 2 ** 5 aliases is followed
_NO_PAGE = -1  # the standing of a URL that only has links


def load_domains() -> DomainGraph:
    return by_domain(load_pages())


def load_pages() -> PageGraph:
    pages = Page.objects.exclude(standing=Standing.BANNED)
    unindexed = Outlinks.objects.filter(source__page__isnull=True, voting=True)
    nodes = np.concatenate(
        [
            read_array(pages.values_list("pk", "site_id", "standing"), "i8,i8,i1"),
            read_array(unindexed.values_list("pk", "source__site_id", Value(_NO_PAGE)), "i8,i8,i1"),
        ]
    )
    ids, first = np.unique(nodes["f0"], return_index=True)
    sites, standings = nodes["f1"][first], nodes["f2"][first]

    places: dict[str, int] = defaultdict(count().__next__)
    rows = Site.objects.order_by("id").values_list("id", "domain", "mirror_of__domain", "source")
    by_operator = (Site.Source.OPERATOR, Site.Source.INGESTED)
    known = np.array(
        [
            (site, places[domain], places[original or domain], source in by_operator)
            for site, domain, original, source in rows
        ],
        "i8,i4,i4,?",
    )
    site_places = places_of(known["f0"], sites)
    exists = site_places >= 0  # a site may have been deleted since its pages were read
    ids, standings, own_site = ids[exists], standings[exists], known[site_places[exists]]

    resolver = _Resolver(ids)
    kept = resolver.nodes(ids)
    return PageGraph(
        ids=ids,
        links=_links(ids, resolver),
        kept=np.where(kept < 0, np.arange(len(ids)), kept),
        is_page=standings != _NO_PAGE,
        flagged=standings == Standing.FLAGGED,
        named=own_site["f3"].copy(),
        domains=own_site["f1"].copy(),
        owners=own_site["f2"].copy(),
        names=list(places),
    )


def read_array(rows: QuerySet, dtype: str) -> np.ndarray:
    return np.fromiter(rows.iterator(_CHUNK), np.dtype(dtype))


class _Resolver:
    """From URL ids to nodes, through redirects and copies; -1 for what leads to no node."""

    def __init__(self, ids: np.ndarray) -> None:
        aliases = Url.objects.filter(target__isnull=False).values_list("id", "target")
        folds = read_array(aliases, "i8,i8")
        self._urls = np.union1d(ids, folds["f0"])
        # One more place, which -1 also reaches, stands for every unknown URL.
        onward = np.arange(len(self._urls) + 1)
        onward[self._urls.searchsorted(folds["f0"])] = places_of(self._urls, folds["f1"])
        ends = np.append(places_of(ids, self._urls), -1)
        ends[onward != np.arange(len(onward))] = -1  # what is still an alias is in a loop
        for _ in range(_DOUBLINGS):
            onward = onward[onward]
        self._nodes = ends[onward].astype(np.int32)

    def nodes(self, url_ids: np.ndarray) -> np.ndarray:
        return self._nodes[places_of(self._urls, url_ids)]


def _links(ids: np.ndarray, resolver: _Resolver) -> sparse.csr_array:
    starts, ends = [np.empty(0, np.int32)], [np.empty(0, np.int32)]
    rows = Outlinks.objects.values_list("pk", "endorsed").iterator(_CHUNK)
    for chunk in bulk.chunks(rows, _CHUNK):
        url_ids, blobs = zip(*chunk, strict=True)
        start = np.repeat(places_of(ids, np.array(url_ids)), [len(blob) // 8 for blob in blobs])
        end = resolver.nodes(np.frombuffer(b"".join(blobs), "<i8"))
        known = (start >= 0) & (end >= 0)
        starts.append(start[known].astype(np.int32))
        ends.append(end[known])
    edges = np.concatenate(starts), np.concatenate(ends)
    del starts, ends
    links = sparse.csr_array((np.ones(len(edges[0]), bool), edges), shape=(len(ids), len(ids)))
    return without_loops(links)


def places_of(ascending: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Where each wanted value is, or -1."""
    places = np.full(len(wanted), -1)
    if len(ascending):
        order = wanted.argsort()  # a search in order stays in the processor's cache
        places[order] = ascending.searchsorted(wanted[order]).clip(max=len(ascending) - 1)
        places[ascending[places] != wanted] = -1
    return places
