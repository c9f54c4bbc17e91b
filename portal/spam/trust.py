"""TrustRank and spam mass of domains, and the evidence against a group of them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy import sparse

from portal.popularity.graphs import DomainGraph
from portal.popularity.pagerank import received

MEMBERS_DRAWN = 24


@dataclass(frozen=True)
class Farm:
    kind: str  # boosters, tiers, ring or mirrors
    target: str | None  # a ring has none
    members: tuple[str, ...]  # the target is not one
    edges: tuple[tuple[str, str], ...]  # among the target and the first MEMBERS_DRAWN members
    links: int  # how many edges there are among all of them
    outside_supporters: int  # how many other domains link to any of them
    spam_mass: float  # the share of their rank that does not come from other, trusted domains


class Web:
    """A domain graph seen from its trusted domains. A domain is its place in `graph.names`."""

    def __init__(self, graph: DomainGraph, trusted: Collection[str]) -> None:
        self.graph = graph
        self.outward = graph.links.astype(bool).astype(float)
        self.inward = self.outward.T.tocsr()
        seeds = set(trusted)
        self.trusted = np.array([name in seeds for name in graph.names], bool)
        everyone = np.ones(len(graph.names))
        self.rank = everyone + received(self.outward, everyone)
        self.spam_mass = 1 - np.minimum(self._trust(self.trusted) / self.rank, 1)

    def supporters(self, domain: int) -> set[int]:
        return set(row(self.inward, domain))

    def destinations(self, domain: int) -> set[int]:
        return set(row(self.outward, domain))

    def outside_supporters(self, group: set[int]) -> set[int]:
        return {other for domain in group for other in row(self.inward, domain)} - group

    def farms(self, found: Iterable[tuple[str, set[int], int | None]]) -> list[Farm]:
        """The evidence for each kind, members and target. No farm vouches for itself or another."""
        groups = [
            (kind, members, target, members if target is None else members | {target})
            for kind, members, target in found
        ]
        seeds = self.trusted.copy()
        seeds[[domain for *_, group in groups for domain in group]] = False
        trust = self._trust(seeds)
        return [self._farm(*group, trust) for group in groups]

    def _trust(self, seeds: np.ndarray) -> np.ndarray:
        """TrustRank, scaled as if every domain were a seed so that it compares with the rank."""
        start = seeds * (len(seeds) / max(seeds.sum(), 1))
        return start + received(self.outward, start)

    def _farm(
        self, kind: str, members: set[int], target: int | None, group: set[int], trust: np.ndarray
    ) -> Farm:
        names = self.graph.names
        ordered = sorted(members, key=names.__getitem__)
        drawn = {*islice(ordered, MEMBERS_DRAWN), *(group - members)}
        edges = [(names[a], names[b]) for a in drawn for b in self.destinations(a) & drawn]
        everyone = list(group)
        return Farm(
            kind=kind,
            target=None if target is None else names[target],
            members=tuple(names[member] for member in ordered),
            edges=tuple(sorted(edges)),
            links=sum(len(self.destinations(domain) & group) for domain in group),
            outside_supporters=len(self.outside_supporters(group)),
            spam_mass=max(0.0, float(1 - trust[everyone].sum() / self.rank[everyone].sum())),
        )


def row(matrix: sparse.csr_array, number: int) -> list[int]:
    """The columns in which a row has values."""
    return matrix.indices[matrix.indptr[number] : matrix.indptr[number + 1]].tolist()
