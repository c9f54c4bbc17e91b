"""PageRank: its cost on a large made-up database, or its error on real graphs.

    python bench/pagerank.py [--pages 1000000] [--links 20]
    python bench/pagerank.py --check EDGES.tsv...

The first times a whole update, loading and writing included, in a process of its own. The second
compares the ranks of graphs (a header line, then two numbers a line) with a direct linear solve.
`--farm EDGES.tsv` takes each node of such a graph for a site, and adds a farm of 200 sites to it.
"""

import argparse
import multiprocessing
import os
import resource
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import django
import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

data_folder = tempfile.TemporaryDirectory()
sys.path.insert(0, str(Path(__file__).parent.parent))
os.environ.update(BOREAL_DATA_DIR=data_folder.name, DJANGO_SETTINGS_MODULE="portal.settings")
os.environ.update(BOREAL_DATABASE_URL="", BOREAL_REDIS_URL="")
django.setup()

from django.core.management import call_command  # noqa: E402
from django.utils import timezone  # noqa: E402

from portal.corpus.models import Outlinks, Page  # noqa: E402
from portal.frontier.models import Site, Url  # noqa: E402
from portal.frontier.sites import new_site  # noqa: E402
from portal.popularity import ranks, weights  # noqa: E402
from portal.popularity.graphs import PageGraph, by_domain, without_loops  # noqa: E402
from portal.popularity.pagerank import DAMPING, pagerank  # noqa: E402
from portal.runtime import bulk  # noqa: E402
from portal.spam.farms import find_farms  # noqa: E402

FARM_SIZE = 200
SITE_SIZE = 200
OWN_LINKS = 0.8
TOPICS = bytes(500)  # so that rows have about their real size


def read_edges(path):
    edges = np.unique(np.loadtxt(path, int, skiprows=1), axis=0)
    nodes, ends = np.unique(edges, return_inverse=True)
    return ends.reshape(-1, 2), len(nodes)


def matrix(edges, size):
    return sparse.csr_array((np.ones(len(edges)), np.array(edges).T), shape=(size, size))


def farm(path):
    edges, target = read_edges(path)
    members = range(target + 1, target + 1 + FARM_SIZE)
    planted = [(0, target), (1, members[0])]
    for member, following in zip(members, [*members[1:], members[0]], strict=True):
        planted += [(member, target), (member, following), (target, member)]
    nodes = np.arange(members.stop)
    links = without_loops(matrix([*edges, *planted], len(nodes))).astype(bool)
    everyone, names = nodes >= 0, [str(node) for node in nodes]
    few = np.isin(nodes, np.random.default_rng(0).choice(target, 5))
    for label, named in (("5 sites", few), ("the honest", nodes < target), ("all", everyone)):
        graph = PageGraph(nodes, links, nodes, everyone, ~everyone, named, nodes, nodes, names)
        found = find_farms(by_domain(graph), [names[node] for node in nodes[named]])
        flagged = np.isin(
            names, [name for one in found for name in (one.target, *one.members) if name]
        )
        scores = [weights.score(g).pagerank for g in (graph, replace(graph, flagged=flagged))]
        before, after = (1 + (rank > rank[target]).sum() for rank in scores)
        print(
            f"{label} named: {flagged[target:].sum()} of {FARM_SIZE + 1} farm sites and "
            f"{flagged[:target].sum()} honest ones flagged; target ranked {before}, then {after}"
        )


def check(path):
    edges, size = read_edges(path)
    links = matrix(edges, size)
    follow = sparse.diags_array(1 / np.maximum(links.sum(axis=1), 1)) @ links
    solved = spsolve((sparse.eye_array(size) - DAMPING * follow.T).tocsc(), np.ones(size))
    error = abs(pagerank(links) - solved / solved.sum())
    print(f"{path}: {size} nodes, largest error {error.max():.1e}, in all {error.sum():.1e}")


def fill(count, links):
    call_command("migrate", verbosity=0)
    dice, now = np.random.default_rng(0), timezone.now()
    sources = [Site.Source.OPERATOR, Site.Source.DISCOVERED]
    sites = [
        new_site(f"http://site{n}.example/", sources[n % 2]) for n in range(count // SITE_SIZE + 1)
    ]
    Site.objects.bulk_create(sites)
    ids = dice.integers(1, 2**63, count)
    for chunk in bulk.chunks(range(count), 20_000):
        shape = (len(chunk), links)
        own = np.array(chunk)[:, None] // SITE_SIZE * SITE_SIZE + dice.integers(0, SITE_SIZE, shape)
        anywhere = (count * dice.random(shape) ** 3).astype(int)
        targets = ids[np.where(dice.random(shape) < OWN_LINKS, own, anywhere) % count]
        urls = [
            (int(ids[n]), f"{sites[n // SITE_SIZE].start_url}{n}", sites[n // SITE_SIZE].id)
            for n in chunk
        ]
        page = {"domain": "", "title": "A page", "language": "en", "filetype": "html"}
        page |= {"word_count": 0, "first_crawled_at": now, "crawled_at": now, "topics": TOPICS}
        outlinks = {"domain": "", "unendorsed": b"", "anchors": b"", "voting": True}
        with bulk.writing():
            bulk.insert(Url, ["id", "address", "site"], urls)
            bulk.insert(
                Page, ["url", "address", "site", *page], [(*u, *page.values()) for u in urls]
            )
            rows = [
                (u[0], t.tobytes(), *outlinks.values()) for u, t in zip(urls, targets, strict=True)
            ]
            bulk.insert(Outlinks, ["source", "endorsed", *outlinks], rows)


def measure():
    for name in ("first update", "nothing changed"):
        wall, cpu = time.monotonic(), time.process_time()
        moved = ranks.update()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"{name}: {moved} pages moved, {time.monotonic() - wall:.1f} s, "
            f"{time.process_time() - cpu:.1f} s of CPU, peak {peak:.0f} MB"
        )


def apart(function, *arguments):
    process = multiprocessing.get_context("fork").Process(target=function, args=arguments)
    process.start()
    process.join()
    if process.exitcode:
        sys.exit(1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--pages", type=int, default=1_000_000)
    parser.add_argument("--links", type=int, default=20, help="on each page")
    parser.add_argument("--check", nargs="+", type=Path)
    parser.add_argument("--farm", type=Path)
    arguments = parser.parse_args()
    if arguments.farm:
        farm(arguments.farm)
    elif arguments.check:
        for path in arguments.check:
            check(path)
    else:
        apart(fill, arguments.pages, arguments.links)
        apart(measure)
