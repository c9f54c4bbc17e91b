"""A page's paragraphs and lists, without its code and data, which repeat words freely."""

import string
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

PARAGRAPH_LENGTH = 80  # characters, at least
LEAST_ITEMS = 12
ITEM_LENGTH = 50  # at most
MOST_SYMBOLS = 0.025  # of a paragraph's characters

_SYMBOL = "\0"
_SYMBOLS = b"_=(){}[]<>\\@#*^~`+."
_PUNCTUATION = bytes(set(string.punctuation.encode()) - set(_SYMBOLS))
# One pass over a page lowers its case, blanks its punctuation and marks its symbols.
_SIMPLIFY = bytes.maketrans(
    _SYMBOLS + _PUNCTUATION, _SYMBOL.encode() * len(_SYMBOLS) + b" " * len(_PUNCTUATION)
).lower()


class Prose(NamedTuple):
    paragraphs: list[str]
    lists: list[list[str]]


def prose_of(text: str) -> Prose:
    """In a simplified form, whose words `split` finds."""
    lines = simplified(text).split("\n")
    paragraphs = [
        line
        for line in lines
        if len(line) >= PARAGRAPH_LENGTH and line.count(_SYMBOL) <= MOST_SYMBOLS * len(line)
    ]
    return Prose(paragraphs, list(_lists(lines)))


def simplified(text: str) -> str:
    # A full stop that is left ends a line, or stands within a name such as `os.path`.
    return text.encode().replace(b". ", b"  ").translate(_SIMPLIFY).decode()


def is_code(text: str) -> bool:
    return simplified(f"{text} ").count(_SYMBOL) > MOST_SYMBOLS * len(text)


def _lists(lines: list[str]) -> Iterator[list[str]]:
    is_item = [len(line) < ITEM_LENGTH and " " in line and _SYMBOL not in line for line in lines]
    start = 0
    for are_items, run in groupby(is_item):
        end = start + len(list(run))
        if are_items and end - start >= LEAST_ITEMS:
            yield lines[start:end]
        start = end
