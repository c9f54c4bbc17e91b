"""Sorting the results of a search into named folders."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from portal.search.folders import blob, grammar
from portal.search.folders.grouping import find_groups, similarities
from portal.search.folders.labels import Labels
from portal.search.folders.table import tabulate
from portal.search.folders.tree import Folder, Sorting
from portal.text import tokens


class Result(NamedTuple):
    domain: str
    language: str
    topics: bytes | memoryview


def sort_into_folders(query_words: Iterable[str], results: Sequence[Result]) -> Sorting:
    if len(results) < 10:
        return Sorting()
    blobs = [blob.readable(result.topics) for result in results]
    order = np.array(sorted(range(len(blobs)), key=blobs.__getitem__))
    blobs = [blobs[i] for i in order]
    query = " ".join(query_words)
    terms = {
        t
        for lang in {r.language for r in results}
        for w in tokens.words(query)
        for t in grammar.analyse(w, lang).terms
    }
    table = tabulate(blobs, terms)
    labels = Labels(table, blobs)
    if not len(labels.total):
        return Sorting()
    folders = {}
    for group in find_groups(similarities(table))[:12]:
        score, cover = labels.scores(group)
        if score.max() > 0:
            label = labels.spell(score.argmax(), group)
            folders.setdefault(label, []).extend(order[group].tolist())
    placed = {i for members in folders.values() for i in members}
    return Sorting(
        tuple(Folder(k, "-".join(tokens.words(k)), tuple(sorted(v))) for k, v in folders.items()),
        tuple(i for i in range(len(results)) if i not in placed) if folders else (),
    )
