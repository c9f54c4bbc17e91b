"""Sorting the results of a search into named folders: grouping first, and naming after."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from portal.search.folders import blob
from portal.search.folders.candidates import Candidates
from portal.search.folders.grammar import is_fluent
from portal.search.folders.grouping import find_groups, similarities
from portal.search.folders.labels import Label, Labels
from portal.search.folders.naming import Namer, Topic
from portal.search.folders.pages import rows_of
from portal.search.folders.table import tabulate
from portal.search.folders.tree import Folder, Sorting
from portal.text import tokens

FEWEST_RESULTS = 10  # fewer are taken in at a glance
FOREIGN_STRENGTH = 0.5
FEWEST_FOLDERS = 2  # one alone sorts nothing


class Result(NamedTuple):
    domain: str
    language: str
    topics: bytes | memoryview  # what `topics.describe` gave


def sort_into_folders(query_words: Iterable[str], results: Sequence[Result]) -> Sorting:
    """Folders for the results, which come best first. Their order does not change the grouping."""
    if len(results) < FEWEST_RESULTS:
        return Sorting()
    # Ties are broken by row, so the rows are put in an order that depends on content alone.
    rows = [(blob.readable(r.topics), r.domain, r.language, i) for i, r in enumerate(results)]
    blobs, domains, languages, positions = zip(*sorted(rows), strict=True)
    query = tokens.words(" ".join(query_words))
    stems = {tokens.stem(word, language) for language in set(languages) for word in query}

    table = tabulate(blobs, blob.terms_of(stems))
    # Nothing tells "Overview" from a topic in other languages, so where they are few they count less.
    commonest = max(sorted(set(languages)), key=languages.count)
    table.strengths[[not is_fluent(each) and each != commonest for each in languages]] *= (
        FOREIGN_STRENGTH
    )
    site_numbers = {domain: number for number, domain in enumerate(domains)}
    candidates = Candidates(table, np.array([site_numbers[d] for d in domains]), blobs)
    alike = similarities(table)
    namer = Namer(candidates, Labels(candidates, languages, query), alike, table.is_long)
    topics = namer.name(find_groups(alike))
    if len(topics) < FEWEST_FOLDERS:
        return Sorting()

    namer.divide(topics)
    folders = _folders(topics, positions)
    other = set(positions).difference(*(folder.members for folder in folders))
    return Sorting(folders, tuple(sorted(other)), tuple(namer.related_terms()))


def _folders(topics: list[Topic], positions: Sequence[int]) -> tuple[Folder, ...]:
    """Largest first."""
    return tuple(
        Folder(
            _capitalised(topic.label),
            topic.label.key,
            tuple(sorted([positions[row] for row in rows_of(topic.pages)])),
            _folders(topic.children, positions) if topic.children else (),
        )
        for topic in sorted(topics, key=lambda topic: -topic.pages.bit_count())
    )


def _capitalised(label: Label) -> str:
    """With a capital, unless that would misspell a name such as iPod, mod_cache or git-add."""
    first = label.text.partition(" ")[0]
    if label.language != "en":
        first = first.replace("-", "")  # "arrière-plan" is a plain word
    is_plain = first.isalpha() and first.islower()
    return label.text[0].upper() + label.text[1:] if is_plain else label.text
