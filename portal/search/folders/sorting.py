"""Sorting the results of a search into named folders."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from portal.search.folders.tree import Sorting


class Result(NamedTuple):
    domain: str
    language: str
    topics: bytes | memoryview


def sort_into_folders(query_words: Iterable[str], results: Sequence[Result]) -> Sorting:
    return Sorting()
