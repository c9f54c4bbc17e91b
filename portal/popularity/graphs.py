"""The links between pages, and between domains, as plain arrays."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse


@dataclass(frozen=True)
class PageGraph:
    """A node for each page, and for each URL that has links without being one."""

    ids: np.ndarray  # ascending
    links: sparse.csr_array  # endorsed links, each to the node that its target folds into
    kept: np.ndarray  # the node that each one folds into: itself, unless it is a copy
    is_page: np.ndarray
    flagged: np.ndarray
    named: np.ndarray  # on a site that the operator named or loaded
    domains: np.ndarray  # places in `names`
    owners: np.ndarray  # the same, but a mirror's pages have the domain of its original
    names: list[str]


@dataclass(frozen=True)
class DomainGraph:
    names: list[str]
    links: sparse.csr_array  # how many pages of one domain link to another
    pages: np.ndarray
    copies: sparse.csr_array  # how many pages of one domain fold into another's


def by_domain(graph: PageGraph) -> DomainGraph:
    """Flags and copies take no link away here, or a farm would vanish once it was found."""
    members = membership(graph.domains, len(graph.names))
    linking = (graph.links @ members).astype(bool).astype(np.int32)
    return DomainGraph(
        names=graph.names,
        links=without_loops(members.T @ linking),
        pages=np.bincount(graph.domains[graph.is_page], minlength=len(graph.names)),
        copies=without_loops(members.T @ members[graph.kept]),
    )


def membership(groups: np.ndarray, count: int) -> sparse.csr_array:
    """A row for each node, with 1 in the column of its group."""
    nodes = len(groups)
    rows = np.arange(nodes + 1, dtype=np.int32)
    return sparse.csr_array((np.ones(nodes, np.int32), groups, rows), shape=(nodes, count))


def sources(links: sparse.csr_array) -> np.ndarray:
    """The row of each stored value, as `links.indices` is its column."""
    return np.repeat(np.arange(links.shape[0], dtype=np.int32), np.diff(links.indptr))


def without_loops(links: sparse.sparray) -> sparse.csr_array:
    links = links.tocsr()
    links.data[sources(links) == links.indices] = 0
    links.eliminate_zeros()
    return links
