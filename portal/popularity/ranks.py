"""Bringing each page's PageRank and popularity up to date."""

import numpy as np

from portal.corpus import changes
from portal.corpus.models import Page
from portal.runtime import bulk

POPULARITY_STEPS = 2  # the posting lists hold popularity in this many steps
SMALLEST_MOVE = 0.001  # worth writing: of the popularity, or as a share of the rank

_CHUNK = 2000  # rows in one transaction


def update() -> int:
    """Returns how many pages moved."""
    # These load SciPy, which most processes never need.
    from portal.popularity import loading, weights

    graph = loading.load_pages()
    scores = weights.score(graph)
    stored = loading.read_array(
        Page.objects.values_list("pk", "pagerank", "popularity"), "i8,f8,f8"
    )
    # A page that is no node is banned, or has just arrived: both take the zero at the end.
    places = loading.places_of(graph.ids, stored["f0"])
    pagerank, popularity = (np.append(values, 0)[places] for values in scores)
    moved = np.flatnonzero(
        (abs(pagerank - stored["f1"]) > SMALLEST_MOVE * pagerank)
        | (abs(popularity - stored["f2"]) > SMALLEST_MOVE)
    )
    stepped = (popularity * POPULARITY_STEPS).astype(int) != (
        stored["f2"] * POPULARITY_STEPS
    ).astype(int)
    for first in range(0, len(moved), _CHUNK):
        chunk = moved[first : first + _CHUNK]
        columns = (values[chunk].tolist() for values in (pagerank, popularity, stored["f0"]))
        with bulk.writing():
            bulk.update(Page, ["pagerank", "popularity"], zip(*columns, strict=True))
            changes.note(stored["f0"][chunk[stepped[chunk]]].tolist(), can_wait=True)
    return len(moved)
