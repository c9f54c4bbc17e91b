"""Link farms: groups of domains that hardly anyone else links to, and that make rank."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from statistics import mean, pvariance

import numpy as np
from scipy.sparse.csgraph import connected_components

from portal.popularity.graphs import DomainGraph
from portal.spam.mirror_networks import mirror_networks
from portal.spam.trust import Farm, Web

MIN_MEMBERS = 10  # fewer sites that link to each other are friends
THIN_SITE = 25  # pages; a larger site is suspected only if it has no trust
MIN_SPAM_MASS = 0.9  # from here up, a site has no trust
MIN_SHARE = 0.75  # what "nearly all" means below
MAX_OUTSIDERS = 0.25  # domains that link into a farm, for each of its members
MIN_TIGHT = 0.9  # what "all" means, where the members have some trust
MAX_DISPERSION = 1.6  # variance over mean of members' links from each other; chance gives 1
MIN_TARGET_RANK = 0.2  # the share of a tiered farm's rank that ends in its target

Found = Iterator[tuple[set[int], int | None]]  # members and target


def find_farms(graph: DomainGraph, trusted: Collection[str]) -> list[Farm]:
    """Farms and networks of mirrors. No domain is a member of two, and a trusted one may be one."""
    web = Web(graph, trusted)
    search = _Search(web)
    found = []
    for kind, groups in (
        ("mirrors", mirror_networks(web)),
        ("tiers", search.tiers()),
        ("boosters", search.boosters()),
        ("ring", search.rings()),
    ):
        for members, target in groups:
            found.append(("ring" if target is None else kind, members, target))
            search.taken |= members
    return web.farms(found)


class _Search:
    def __init__(self, web: Web) -> None:
        self.web = web
        # Without a trusted site, spam mass says nothing.
        distrusted = ~web.trusted & (web.spam_mass >= MIN_SPAM_MASS) & web.trusted.any()
        self.distrusted = set(np.flatnonzero(distrusted).tolist())
        self.suspect = distrusted | (web.graph.pages <= THIN_SITE)
        self.taken: set[int] = set()

    def boosters(self) -> Found:
        """Nearly all of a domain's supporters are supported by nothing but each other."""
        web = self.web
        suspects = web.inward @ self.suspect
        cited = np.diff(web.inward.indptr)
        for hub in _descending(suspects, MIN_MEMBERS):
            supporters = web.supporters(hub) - self.taken
            if hub in self.taken or len(supporters) < MIN_MEMBERS:
                continue
            circle = supporters | {hub}
            obscure = (d for d in supporters if self.suspect[d] and cited[d] < len(circle))
            closed = {d for d in obscure if web.supporters(d) <= circle}
            if len(closed) < max(MIN_MEMBERS, MIN_SHARE * len(supporters)):
                continue
            pushed = self._pushed_by(closed)
            members = {d for d in supporters if self.suspect[d] and self._serves(d, circle, pushed)}
            if len(members) < max(MIN_MEMBERS, MIN_SHARE * len(supporters)):
                continue
            if self._are_mass_produced(members, hub, pushed):
                target = self._target(members, pushed | {hub})
                if target is None:
                    yield members | {hub}, None
                else:
                    yield members & web.supporters(target), target

    def tiers(self) -> Found:
        """A domain without trust has a high rank from others without, which link through tiers."""
        web = self.web
        for target in _descending(web.rank, MIN_MEMBERS / 2):
            if target not in self.distrusted or target in self.taken:
                continue
            # Each member has a rank of at least 1, which bounds the walk.
            most = web.rank[target] / MIN_TARGET_RANK
            group, tier = {target}, {target}
            while tier and len(group) <= most:
                tier = (web.outside_supporters(tier) & self.distrusted) - group - self.taken
                group |= tier
            members = group - {target}
            direct = len(members & web.supporters(target)) >= MIN_SHARE * len(members)
            if not direct and web.rank[list(group)].sum() <= most and self._is_closed(members):
                yield members, target

    def rings(self) -> Found:
        """Domains without trust that all reach each other, and that are all linked alike."""
        domains = sorted(self.distrusted - self.taken)
        links = self.web.outward[domains][:, domains]
        components = defaultdict(list)
        for place, label in enumerate(connected_components(links, connection="strong")[1]):
            components[label].append(domains[place])
        for ring in map(set, components.values()):
            if self._is_closed(ring):
                degrees = Counter(len(self.web.destinations(member) & ring) for member in ring)
                if max(degrees.values()) >= MIN_SHARE * len(ring):
                    yield ring, None

    def _is_closed(self, members: set[int]) -> bool:
        if len(members) < MIN_MEMBERS:
            return False
        return len(self.web.outside_supporters(members)) <= MAX_OUTSIDERS * len(members) + 1

    def _are_mass_produced(self, members: set[int], hub: int, pushed: set[int]) -> bool:
        """In an honest community some sites are cited far more than others. In a farm they are
        alike and, if they have some trust, must also be tied to each other or to nothing else.
        """
        cited = [len(self.web.supporters(member) & members) for member in members]
        if pvariance(cited) > MAX_DISPERSION * mean(cited):
            return False
        if members <= self.distrusted:
            return True
        # Among sites that mostly link to each other, any one looks like a hub.
        if 1 / 2 < mean(cited) / (len(members) - 1) < MIN_TIGHT:
            return False
        inside = members | pushed | {hub}
        stay = [other in inside for member in members for other in self.web.destinations(member)]
        return mean(cited) >= MIN_TIGHT or mean(stay) >= MIN_TIGHT

    def _pushed_by(self, members: set[int]) -> set[int]:
        counts = Counter(other for member in members for other in self.web.destinations(member))
        return {other for other, count in counts.items() if count >= MIN_SHARE * len(members)}

    def _serves(self, domain: int, circle: set[int], pushed: set[int]) -> bool:
        """Whether the circle is most of a domain's support or, if it has none, of its links."""
        if supporters := self.web.supporters(domain):
            return 2 * len(supporters & circle) >= len(supporters)
        destinations = self.web.destinations(domain)
        inside = sum(other in circle or other in pushed for other in destinations)
        return domain in self.distrusted or 2 * inside > len(destinations)

    def _target(self, members: set[int], pushed: set[int]) -> int | None:
        """A farm also links to honest sites, as a disguise: its own has the least other support."""
        web = self.web
        target = min(
            pushed - members,
            key=lambda domain: (
                not web.destinations(domain) & members,
                len(web.supporters(domain) - members),
                web.graph.names[domain],
            ),
        )
        equals = len(pushed & members) >= MIN_SHARE * len(members)
        return None if equals and members <= web.destinations(target) else target


def _descending(values: np.ndarray, least: float) -> list[int]:
    places = np.flatnonzero(values >= least)
    return places[np.argsort(-values[places], kind="stable")].tolist()
