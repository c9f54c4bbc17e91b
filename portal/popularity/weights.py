"""From links to popularity: what each link is worth, and where the random surfer starts."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from portal.popularity.graphs import PageGraph, membership, sources, without_loops
from portal.popularity.pagerank import received

OWN_LINK = 0.6  # what a link within a domain passes, where one from another domain passes 1
MENU_SHARE = 0.5  # a link that is on more than this share of its own domain's pages is a menu…
MENU_VOTES = 10  # …and all of them together count as this many
HALF_POPULAR = 2.0  # the rank from links that gives a popularity of 0.5, in pages that none cites


class Scores(NamedTuple):
    pagerank: np.ndarray  # sums to 1 over the pages, of which copies have none
    popularity: np.ndarray  # from 0 to 1; a copy has its original's


def score(graph: PageGraph) -> Scores:
    original = graph.kept == np.arange(len(graph.ids))
    counted = original & graph.is_page
    if not counted.any():
        return Scores(np.zeros(len(counted)), np.zeros(len(counted)))
    links = graph.links.multiply((original & ~graph.flagged)[:, None]).tocsr()
    links.eliminate_zeros()
    start = _teleport(graph, links, original)
    cited = received(_votes(links, graph.owners, original), start)
    ranks = np.where(counted, start + cited, 0)
    # Measured against what a page starts with, the scale does not depend on the size of the corpus.
    popularity = cited / (cited + HALF_POPULAR * start[counted].mean())
    return Scores(ranks / ranks.sum(), popularity[graph.kept])


def _votes(links: sparse.csr_array, owners: np.ndarray, original: np.ndarray) -> sparse.csr_array:
    inward = links.T.tocsr()
    voter = owners[inward.indices]
    own = voter == owners[sources(inward)]
    repeats = _repeats(inward, voter)
    menu_from = np.maximum(MENU_SHARE * np.bincount(owners, original), MENU_VOTES)
    is_menu = repeats > menu_from.astype(np.float32)[voter]
    # However many links one domain has to another's page, each tenfold adds just one vote.
    worth = np.where(own, np.where(is_menu, MENU_VOTES, repeats), 1 + np.log10(repeats)) / repeats
    shared = np.maximum(np.bincount(inward.indices, worth, len(owners)), 1).astype(np.float32)
    worth /= shared[inward.indices]
    worth[own] *= OWN_LINK
    return sparse.csr_array((worth.astype(float), inward.indices, inward.indptr), inward.shape).T


def _repeats(inward: sparse.csr_array, voter: np.ndarray) -> np.ndarray:
    """For each link, how many there are from the same domain to the same page."""
    positions = np.arange(len(voter), dtype=np.int32)
    shape = (inward.shape[0], voter.max(initial=0) + 1)
    by_voter = sparse.csr_array((positions, voter.copy(), inward.indptr), shape)
    by_voter.sort_indices()
    first = np.ones(len(voter) + 1, bool)
    first[1:-1] = by_voter.indices[1:] != by_voter.indices[:-1]
    first[inward.indptr] = True
    runs = np.diff(np.flatnonzero(first))
    repeats = np.empty(len(voter), np.float32)
    repeats[by_voter.data] = np.repeat(runs.astype(np.float32), runs)
    return repeats


def _teleport(graph: PageGraph, links: sparse.csr_array, original: np.ndarray) -> np.ndarray:
    """1 for each page of the operator's sites, and for any other as much of 1 as its domain can
    pay from the trust that links bring it. So making more pages or domains earns nothing.
    """
    named, others = original & graph.named, original & ~graph.named
    start = named.astype(float)
    if others.any():
        members = membership(graph.owners, len(graph.names))
        between = without_loops(members.T @ (links @ members)).astype(bool)
        trust = received(between, named @ members.astype(float))
        pages = others @ members
        # Domains that nobody cites share one page's worth, so that their own links order them.
        allowance = trust + 1 / np.count_nonzero(pages)
        start[others] = np.minimum(allowance / np.maximum(pages, 1), 1)[graph.owners[others]]
    return start
