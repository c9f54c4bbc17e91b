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
SETTLING_ROUNDS = 2  # a third moves hardly any page


def similarities(table: Table) -> Values:
    """The cosine of each two pages' weighted terms, with 0 on the diagonal."""
    count = len(table.terms)
    pages_with = np.bincount(table.terms.ravel(), minlength=len(table.is_topical))
    # The root of the usual idf: a term of many results is a topic here, not noise.
    rarity = np.sqrt(np.log1p(count / np.maximum(pages_with, 1, dtype=np.float32)))
    values = table.weights * (rarity * table.is_topical)[table.terms]
    values /= np.sqrt(np.einsum("pt,pt->p", values, values) + 1e-9)[:, None]

    (shared,) = (table.is_topical & (pages_with > 1)).nonzero()
    shared = shared[
        np.argsort(-pages_with[shared].astype(np.int16), kind="stable")[:COMPARED_TERMS]
    ]
    vectors = spread(values, ranks_of(shared, len(pages_with))[table.terms], len(shared))
    alike = vectors.T @ vectors
    np.fill_diagonal(alike, 0)
    return alike


def find_groups(alike: Values) -> list[Pages]:
    """Average-link clustering, then settling, which may leave some groups empty."""
    pairs = squareform(alike, checks=False)
    threshold = AFFINITY * float(pairs.mean())
    if not threshold:
        return []
    names = _average_link(pairs, threshold, len(alike))
    attraction = alike - threshold
    np.fill_diagonal(attraction, 0)
    for _ in range(SETTLING_ROUNDS):
        names = _settle(attraction, names)
    return partition(names.tolist(), names.max() + 1)


def _average_link(pairs: Values, threshold: float, count: int) -> Numbers:
    """The number of each page's group."""
    # From 2, since a rounded cosine may be above 1 and a distance cannot be negative.
    merges = linkage(np.subtract(2, pairs, dtype=np.float64), "average")
    made = merges[merges[:, 2] < 2 - threshold, :2].astype(np.intp).tolist()
    # Merge i makes node count + i. Going back from the last, each node names its two halves.
    names = [-1] * (count + len(made))
    groups = 0
    for node in reversed(range(len(names))):
        if names[node] < 0:
            names[node] = groups
            groups += 1
        if node >= count:
            left, right = made[node - count]
            names[left] = names[right] = names[node]
    return np.array(names[:count])


def _settle(attraction: Values, names: Numbers) -> Numbers:
    """Move each page to the group that draws it most, which undoes early, unlucky merges."""
    members = np.eye(names.max() + 1, dtype=np.float32)[names]
    pulls = attraction @ members
    best = pulls.argmax(axis=1)
    return np.where(pulls[np.arange(len(best)), best] > 0, best, names)
