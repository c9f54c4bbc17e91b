"""Sorting the results of a search into named folders: grouping first, and naming after."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from portal.search.folders import blob, naming
from portal.search.folders.candidates import Candidates
from portal.search.folders.grouping import find_groups, similarities
from portal.search.folders.labels import Labels
from portal.search.folders.table import Numbers, tabulate
from portal.search.folders.tree import Folder, Sorting
from portal.text import tokens

FEWEST_RESULTS = 10  # fewer are taken in at a glance
FEWEST_FOLDERS = 2  # one alone sorts nothing
PAIRS_UP_TO = 60  # with more results than this, two pages are too few for a folder


class Result(NamedTuple):
    domain: str
    language: str
    topics: bytes | memoryview  # what `topics.describe` gave


def sort_into_folders(query_words: Iterable[str], results: Sequence[Result]) -> Sorting:
    """Folders for the results, which come best first. Their order does not change the grouping."""
    if len(results) < FEWEST_RESULTS:
        return Sorting()
    # Ties are broken by row, so the rows are put in an order that depends on content alone.
    rows = sorted((blob.readable(r.topics), r.domain, r.language, i) for i, r in enumerate(results))
    blobs, domains, languages, positions = zip(*rows, strict=True)
    query = tokens.words(" ".join(query_words))
    stems = {tokens.stem(word, language) for language in set(languages) for word in query}

    table = tabulate(blobs, blob.terms_of(stems))
    site_numbers = {domain: number for number, domain in enumerate(domains)}
    candidates = Candidates(table, np.array([site_numbers[d] for d in domains]), blobs)
    labels = Labels(candidates, languages, query)
    alike = similarities(table)
    smallest = 2 if len(results) <= PAIRS_UP_TO else 3
    topics = naming.name_groups(find_groups(alike), alike, candidates, labels, smallest)
    if len(topics) < FEWEST_FOLDERS:
        return Sorting()

    places = np.array(positions)
    folders = _largest_first(
        _folder(topic, naming.divide(topic, candidates, labels), places) for topic in topics
    )
    other = set(positions).difference(*(folder.members for folder in folders))
    return Sorting(folders, tuple(sorted(other)), tuple(naming.related_terms(candidates, labels)))


def _folder(topic: naming.Topic, children: list[naming.Topic], positions: Numbers) -> Folder:
    return Folder(
        _capitalised(topic.label.text),
        topic.label.key,
        tuple(sorted(positions[topic.pages].tolist())),
        _largest_first(_folder(child, [], positions) for child in children),
    )


def _largest_first(folders: Iterable[Folder]) -> tuple[Folder, ...]:
    return tuple(sorted(folders, key=lambda folder: (-len(folder.members), folder.key)))


def _capitalised(text: str) -> str:
    """With a capital, unless that would misspell a name such as iPod or mod_cache."""
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first.isalpha() and first.islower() else text
