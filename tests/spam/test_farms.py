import random

import numpy as np
import pytest
from scipy import sparse

from portal.popularity.graphs import DomainGraph
from portal.spam.farms import find_farms
from tests.support.link_graphs import honest_web, link_farm

HONEST = honest_web()
TARGET = "target.example"
SEEDS = {
    "a few": lambda web: [f"site{number}.example" for number in range(5)],
    "the honest": lambda web: HONEST,
    "all": lambda web: web,
    "none": lambda web: [],
}


def farms_in(web, trusted, pages=1, copies=None):
    names = sorted({*web, *(name for links in web.values() for name in links)})
    places = {name: place for place, name in enumerate(names)}

    def matrix(edges):
        counts = np.zeros((len(names), len(names)), int)
        for name, others in edges.items():
            counts[places[name], [places[other] for other in others]] = pages
        return sparse.csr_array(counts)

    sizes = np.full(len(names), pages)
    return find_farms(DomainGraph(names, matrix(web), sizes, matrix(copies or {})), trusted)


def members_of(farm):
    return tuple(sorted(farm.keys() - {TARGET}))


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("size", [12, 30, 100, 1000])
def test_an_honest_web_has_no_farm(size, seeds):
    for seed in range(5):
        web = honest_web(size, seed)
        assert farms_in(web, SEEDS[seeds](web)) == []


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize(
    "shape",
    [
        {"size": 12},
        {"size": 200, "link_back": True},
        {"size": 40, "ring": 1},
        {"size": 200, "ring": 5, "link_back": True},
        {"size": 30, "ring": 29},
        {"size": 60, "disguise": ["site0.example", "site200.example"]},
        {"size": 60, "ring": 2, "disguise": ["site0.example", "site40.example"]},
    ],
    ids=str,
)
def test_a_farm_is_found_with_its_target_and_nobody_else(shape, seeds):
    farm = link_farm(**shape)
    web = HONEST | farm
    [found] = farms_in(web, SEEDS[seeds](web))
    assert (found.target, found.members) == (TARGET, members_of(farm))
    assert found.spam_mass > 0.9


@pytest.mark.parametrize("seeds", SEEDS)
def test_links_planted_on_honest_sites_neither_hide_a_farm_nor_accuse_them(seeds):
    farm = link_farm(40, ring=2)
    planted = {"site10.example": TARGET, "site20.example": "farm1.example"}
    web = HONEST | farm | {name: [*HONEST[name], to] for name, to in planted.items()}
    [found] = farms_in(web, SEEDS[seeds](web))
    assert (found.target, found.members) == (TARGET, members_of(farm))
    assert found.outside_supporters == 2


def test_the_evidence_draws_a_part_of_a_large_farm():
    [found] = farms_in(HONEST | link_farm(200, ring=1), HONEST)
    assert found.links == 400
    assert {name for edge in found.edges for name in edge} == {TARGET, *found.members[:24]}


def test_a_farm_in_tiers_is_found_by_its_spam_mass():
    farm = link_farm(5) | {f"low{n}.example": [f"farm{n % 5}.example"] for n in range(40)}
    [found] = farms_in(HONEST | farm, HONEST)
    assert (found.kind, found.target, found.members) == ("tiers", TARGET, members_of(farm))


@pytest.mark.parametrize(("ring", "seeds"), [(2, "the honest"), (19, "the honest"), (19, "all")])
def test_a_tight_ring_has_no_target(ring, seeds):
    farm = link_farm(20, target=None, ring=ring)
    [found] = farms_in(HONEST | farm, SEEDS[seeds](HONEST | farm))
    assert (found.kind, found.target, found.members) == ("ring", None, members_of(farm))


def test_a_handful_of_friends_is_no_farm():
    assert farms_in(HONEST | link_farm(8, target=None, ring=7), HONEST) == []


def test_large_sites_are_a_farm_only_without_trust():
    web = HONEST | link_farm(20, ring=3, link_back=True)
    assert farms_in(web, web, pages=500) == []
    assert len(farms_in(web, HONEST, pages=500)) == 1


def test_small_sites_that_all_cite_one_reference_among_others_are_no_farm():
    dice, names = random.Random(0), [f"blog{number}.example" for number in range(40)]
    web = {name: ["reference.example", *dice.sample(list(HONEST), 3)] for name in names}
    assert farms_in(HONEST | web, HONEST | web) == []


MIRRORS = [f"mirror{number}.example" for number in range(4)]


def mirror_networks(links, original="site7.example"):
    web = HONEST | dict.fromkeys([original, *MIRRORS], HONEST.get(original, [])) | links
    return farms_in(web, web, pages=100, copies={mirror: [original] for mirror in MIRRORS})


def test_mirrors_that_add_a_link_are_a_network_without_their_original():
    [found] = mirror_networks(dict.fromkeys(MIRRORS, (*HONEST["site7.example"], TARGET)))
    assert (found.kind, found.target, found.members) == ("mirrors", TARGET, tuple(MIRRORS))


def test_a_site_made_to_be_mirrored_is_part_of_its_network():
    [found] = mirror_networks(dict.fromkeys([*MIRRORS, "made.example"], (TARGET,)), "made.example")
    assert found.members == ("made.example", *MIRRORS)


def test_honest_mirrors_repeat_their_originals_links_and_credit_it():
    links = dict.fromkeys(MIRRORS, ("site7.example", "sponsor.example"))
    assert mirror_networks(links | {"site7.example": ["sponsor.example"]}) == []
