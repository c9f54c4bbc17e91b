"""Finding which pages belong together, before any thought of names."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from portal.search.folders.table import Numbers, Table, Values

# Pages are grouped while they are this many times as alike as two taken at random from those
# being sorted. Higher gives more and smaller groups.
AFFINITY = 1.15
SETTLING_ROUNDS = 2  # a third moves hardly any page


def similarities(table: Table) -> Values:
    """The cosine of each two pages' weighted terms, with 0 on the diagonal."""
    count = len(table.terms)
    pages_with = np.bincount(table.terms.ravel(), minlength=len(table.is_topical))
    # The root of the usual idf: a term of many results is a topic here, not noise.
    rarity = np.sqrt(np.log1p(count / np.maximum(pages_with, 1, dtype=np.float32)))
    values = table.weights * (rarity * table.is_topical)[table.terms]
    values /= np.maximum(np.linalg.norm(values, axis=1, keepdims=True), 1e-6)
    is_shared = table.is_topical & (pages_with > 1)
    kept = is_shared[table.terms]
    starts = np.zeros(count + 1, np.intp)
    kept.sum(axis=1).cumsum(out=starts[1:])
    columns = is_shared.cumsum()
    vectors = csr_array(
        (values[kept], columns[table.terms[kept]], starts), shape=(count, columns[-1] + 1)
    )
    # Sparse times dense is the fastest product at this size, and wakes no BLAS thread.
    alike = vectors @ vectors.T.toarray(order="C")
    np.fill_diagonal(alike, 0)
    return alike


def find_groups(alike: Values) -> list[Numbers]:
    """Groups of two or more pages, largest first: average-link clustering, then settling."""
    pairs = squareform(alike, checks=False).astype(np.float64)
    threshold = AFFINITY * pairs.mean()
    if not threshold:
        return []
    tree = linkage(2 - pairs, "average")
    groups = fcluster(tree, 2 - threshold, "distance") - 1
    for _ in range(SETTLING_ROUNDS):
        groups = _settle(alike, groups, threshold)
    sizes = np.bincount(groups)
    return [np.flatnonzero(groups == g) for g in np.argsort(-sizes, kind="stable") if sizes[g] > 1]


def _settle(alike: Values, groups: Numbers, threshold: float) -> Numbers:
    """Move each page to the group that draws it most, which undoes early, unlucky merges."""
    pull = alike - np.float32(threshold)
    np.fill_diagonal(pull, 0)
    order = np.argsort(groups, kind="stable")
    names, starts = np.unique(groups[order], return_index=True)
    pulls = np.add.reduceat(pull[order], starts)
    return np.where(pulls.max(axis=0) > 0, names[pulls.argmax(axis=0)], groups)
