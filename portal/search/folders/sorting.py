"""Sorting the results of a search into named folders: grouping first, and naming after."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from portal.search.folders import blob
from portal.search.folders.candidates import Candidates
from portal.search.folders.grammar import WELL_KNOWN
from portal.search.folders.grouping import find_groups, similarities
from portal.search.folders.labels import Label, Labels
from portal.search.folders.naming import Namer, Topic
from portal.search.folders.narrowing import Narrower
from portal.search.folders.pages import PageSets, partition, rows_of
from portal.search.folders.table import Table, tabulate
from portal.search.folders.tree import Folder, Sorting
from portal.text import tokens

FEWEST_RESULTS = 10  # fewer are taken in at a glance
FEWEST_FOLDERS = 2  # one alone sorts nothing
FOREIGN_STRENGTH = 0.5  # for phrases in a minority language with no word lists

_CONSONANTS = "bcdfghjklmnpqrstvwxz"


class Result(NamedTuple):
    domain: str
    language: str
    topics: bytes | memoryview  # what `topics.describe` gave


def sort_into_folders(query_words: Iterable[str], results: Sequence[Result]) -> Sorting:
    """Folders for the results, which come best first. Their order does not change the grouping."""
    if len(results) < FEWEST_RESULTS:
        return Sorting()
    # Ties are broken by row, so the rows are put in an order that depends on content alone.
    stored = [blob.readable(result.topics) for result in results]
    positions = sorted(range(len(results)), key=stored.__getitem__)
    blobs = [stored[position] for position in positions]
    languages = [results[position].language for position in positions]
    numbers: dict[str, int] = {}
    sites = [numbers.setdefault(results[position].domain, len(numbers)) for position in positions]
    query = tokens.words(" ".join(query_words))
    stems = {tokens.stem(word, language) for language in set(languages) for word in query}

    table = tabulate(blobs, blob.terms_of(stems))
    _weaken_foreign_phrases(table, languages)
    candidates = Candidates(table, np.array(sites), blobs)
    alike = similarities(table)
    long_pages = PageSets(table.is_long[None])[0]
    by_site = [pages & long_pages for pages in partition(sites, len(numbers))]
    labels = Labels(candidates, languages, query)
    topics = Namer(candidates, labels, alike, table.is_long, by_site).name(find_groups(alike))
    related = Narrower(candidates, labels, (1 << len(blobs)) - 1).complete(topics)
    if len(topics) < FEWEST_FOLDERS:
        return Sorting()

    folders = _folders(topics, positions)
    other = set(positions).difference(*(folder.members for folder in folders))
    return Sorting(folders, tuple(sorted(other)), tuple(related))


def _weaken_foreign_phrases(table: Table, languages: Sequence[str]) -> None:
    """Nothing tells "Overview" from a topic in most languages, so prefer those where it can be."""
    few = {language for language, count in Counter(languages).items() if 2 * count < len(languages)}
    if foreign := few - WELL_KNOWN:
        rows = [row for row, language in enumerate(languages) if language in foreign]
        table.strengths[rows] *= FOREIGN_STRENGTH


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
    """With a capital, unless that would misspell a name such as iPod, ssl or git-add."""
    first = label.text.partition(" ")[0]
    if label.language != "en":
        first = first.replace("-", "")  # "arrière-plan" is a plain word
    is_plain = first.isalpha() and first.islower() and first.strip(_CONSONANTS)
    return label.text[0].upper() + label.text[1:] if is_plain else label.text
