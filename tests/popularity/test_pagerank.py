import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from portal.popularity.pagerank import DAMPING, pagerank


def solved(weights, teleport):
    """The stationary distribution of the surfer's whole matrix, by a direct solve."""
    teleport = teleport / teleport.sum()
    follow = DAMPING * weights / np.maximum(weights.sum(axis=1), 1)[:, None]
    moves = follow + np.outer(1 - follow.sum(axis=1), teleport)
    equations = np.vstack([moves.T - np.eye(len(moves)), np.ones(len(moves))])
    return np.linalg.lstsq(equations, np.append(np.zeros(len(moves)), 1))[0]


@given(st.integers(0, 10**6), st.integers(1, 30), st.floats(0, 0.5))
def test_ranks_are_where_the_random_surfer_ends_up(seed, nodes, density):
    dice = np.random.default_rng(seed)
    weights = (dice.random((nodes, nodes)) < density) * dice.choice([0.2, 1, 3], (nodes, nodes))
    teleport = dice.random(nodes) + 0.01
    ranks = pagerank(sparse.csr_array(weights), teleport)
    assert ranks == pytest.approx(solved(weights, teleport), abs=1e-8)


def test_a_link_to_a_dead_end():
    ranks = pagerank(sparse.csr_array(np.array([[0.0, 1], [0, 0]])))
    assert ranks == pytest.approx([1 / 2.85, 1.85 / 2.85])
