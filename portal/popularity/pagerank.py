"""PageRank on a sparse matrix."""

import numpy as np
from scipy import sparse

DAMPING = 0.85  # the chance that the surfer follows a link
TOLERANCE = 1e-9  # on the sum of the changes in one round; the error left is at most 6 times that


def pagerank(votes: sparse.csr_array, teleport: np.ndarray | None = None) -> np.ndarray:
    """The ranks, which sum to 1. `votes[i, j]` is the weight of the link from i to j.

    A node whose weights add up to more than 1 shares its rank among them. One with less passes on
    only that much, and the rest goes where a dead end's does: to the nodes in proportion to
    `teleport`, or to all alike.
    """
    if teleport is None:
        teleport = np.ones(votes.shape[0])
    ranks = teleport + received(votes, teleport)
    return ranks / ranks.sum()


def received(votes: sparse.csr_array, teleport: np.ndarray) -> np.ndarray:
    """What links bring to each node, when each starts with its `teleport`, in the same unit."""
    passed = DAMPING / np.maximum(votes.sum(axis=1), 1)
    inward = votes.T
    total = np.zeros(len(teleport))
    wave = teleport
    enough = TOLERANCE * teleport.sum()
    while wave.sum() > enough:
        wave = inward @ (wave * passed)
        total += wave
    return total
