"""Networks of mirrors: one site copied to several domains, which all push the same target."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
from scipy.sparse.csgraph import connected_components

from portal.popularity.graphs import sources
from portal.spam.trust import Web

MIN_MIRRORS = 3
MIN_COPIED = 0.6  # the share of a mirror's pages that are copies of other domains'
MIN_PUSHING = 0.5  # the share of its pages that link to the target
MIN_SUPPORT = 0.6  # the share of the target's supporters that are in the network


def mirror_networks(web: Web) -> Iterator[tuple[set[int], int]]:
    """The members and the target of each.

    A link to the original is no push, and an original that does not push is no member. Honest
    mirrors repeat their original's links, so where it has the link too, it must be no more than
    they are: a site that nobody else links to.
    """
    graph = web.graph
    is_mirror = graph.copies.sum(axis=1) >= MIN_COPIED * np.maximum(graph.pages, 1)
    mirrored = graph.copies.multiply(is_mirror[:, None]).tocsr()
    mirrored.eliminate_zeros()
    _, labels = connected_components(mirrored, directed=False)
    families = defaultdict(set)
    for domain in np.union1d(sources(mirrored), mirrored.indices).tolist():
        families[labels[domain]].add(domain)

    for family in families.values():
        pushed = {domain: _pushed(web, domain) - family for domain in family}
        counts = Counter(target for targets in pushed.values() for target in targets)
        # The honest sites that a copied page links to have the most other support.
        for target in sorted(counts, key=lambda t: (-counts[t], len(web.supporters(t)), t)):
            if counts[target] < MIN_MIRRORS:
                break
            members = {domain for domain in family if target in pushed[domain]}
            originals = {domain for domain in members if not is_mirror[domain]}
            if (
                len(members - originals) >= MIN_MIRRORS
                and len(members) >= MIN_SUPPORT * len(web.supporters(target))
                and not web.outside_supporters(originals) - family - {target}
            ):
                yield members, target
                break


def _pushed(web: Web, domain: int) -> set[int]:
    links = web.graph.links
    own = slice(links.indptr[domain], links.indptr[domain + 1])
    often = links.data[own] >= MIN_PUSHING * web.graph.pages[domain]
    return set(links.indices[own][often].tolist())
