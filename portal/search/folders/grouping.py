"""Finding which pages belong together, before any thought of names."""

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from portal.search.folders.pages import Pages, partition
from portal.search.folders.table import Numbers, Table, Values, ranks_of, spread

# Pages are grouped while they are this many times as alike as two of the results taken at random.
# Higher gives more and smaller groups.
AFFINITY = 1.15
COMPARED_TERMS = 256  # those in the most pages; the others cost time and change little


def similarities(table: Table) -> Values:
    """The cosine of each two pages' weighted terms, with 0 on the diagonal."""
    count = len(table.terms)
    pages_with = np.bincount(table.terms.ravel(), minlength=len(table.is_topical))
    # The root of the usual idf: a term of many results is a topic here, not noise.
    idf = np.log1p(count / np.arange(1, count + 1, dtype=np.float32))
    rarity = np.sqrt(idf).take(pages_with - 1, mode="clip")
    values = table.weights * (rarity * table.is_topical)[table.terms]
    values /= np.sqrt(np.einsum("pt,pt->p", values, values) + 1e-9)[:, None]

    (shared,) = (table.is_topical & (pages_with > 1)).nonzero()
    commonest_first = np.argsort(-pages_with[shared].astype(np.int16), kind="stable")
    shared = shared[commonest_first[:COMPARED_TERMS]]
    vectors = spread(values, ranks_of(shared, len(pages_with))[table.terms], len(shared))
    alike = vectors.T @ vectors
    np.fill_diagonal(alike, 0)
    return alike


def find_groups(alike: Values) -> list[Pages]:
    """Average-link clustering, then settling, which may leave some groups empty."""
    pairs = squareform(alike, checks=False)
    threshold = AFFINITY * float(pairs.sum()) / len(pairs)
    if not threshold:
        return []
    names = _settle(alike, _average_link(pairs, threshold, len(alike)), threshold)
    return partition(names.tolist(), names.max() + 1)


def _average_link(pairs: Values, threshold: float, count: int) -> Numbers:
    """The number of each page's group."""
    # From 2, since a rounded cosine may be above 1 and a distance cannot be negative.
    merges = linkage(np.subtract(2, pairs, dtype=np.float64), "average")
    made = np.searchsorted(merges[:, 2], 2 - threshold)
    # Merge i makes node count + i. Each node points to its parent, then further up, to the root.
    roots = np.arange(count + made)
    roots[merges[:made, :2].astype(np.intp)] = roots[count:, None]
    is_root = roots == np.arange(len(roots))
    for _ in range(count.bit_length()):
        roots = roots[roots]
    return (is_root.cumsum() - 1)[roots[:count]]


def _settle(alike: Values, names: Numbers, threshold: float) -> Numbers:
    """Move each page to the group that draws it most, which undoes early, unlucky merges."""
    attraction = alike - threshold
    np.fill_diagonal(attraction, 0)
    members = names == np.arange(names.max() + 1)[:, None]
    pulls = members.astype(np.float32) @ attraction
    return np.where(pulls.max(axis=0) > 0, pulls.argmax(axis=0), names)
