"""Finding terms in a text as its author wrote it, without tokenising it.

Folding changes a text's length, so offsets in a folded copy would be of no use. The search runs
in an outline instead: one byte for each character, the same for characters that fold alike.
`bytes.find` proposes places in it, and only the words at those places are really analysed.
"""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from portal.search.snippets.terms import Term
from portal.text import tokens
from portal.text.memo import Memo

Span = tuple[int, int]

# An outline's bytes, beside ASCII's letters and digits.
_UNKNOWN, _SPACE, _LETTERS, _UNSPACED, _IRREGULAR = 0, 32, 128, 192, 255
_TOKEN = re.compile(rb"[0-\xbf\xff]+|[\xc0-\xfe]")
_BLANK_UNSPACED = bytes(_SPACE if _UNSPACED <= b < _IRREGULAR else b for b in range(256))
_LONGEST_STEP = 40  # characters from one word of a phrase to the next

_bytes_by_character = np.zeros(sys.maxunicode + 1, np.uint8)  # filled in as they are met
_folded = Memo(lambda word: "".join(tokens.words(word)))


class Sought:
    """A term, and the bytes that lead to its longest word."""

    def __init__(self, term: Term) -> None:
        self.term = term
        self.weight = term.weight
        self.place = term.words.index(max(term.words, key=len))
        beginning = _outline(term.beginning(self.place))
        self.is_unspaced = _UNSPACED <= beginning[0] < _IRREGULAR
        self.needle = beginning[:1] if self.is_unspaced else b" " + beginning


class Finder:
    """Finds terms in one text, until it has read `allowance` words."""

    def __init__(self, text: str, allowance: int) -> None:
        self.text = text
        self.allowance = allowance
        # The space in front makes the offset of b" word" that of the word in the text.
        self._outline = _outline(f" {text} ")
        self._spaced = self._outline.translate(_BLANK_UNSPACED)
        self._irregular = list(self._irregular_words())

    def at_most(self, sought: Sought) -> int:
        """A quick bound on how often a term occurs."""
        outline = self._outline if sought.is_unspaced else self._spaced
        return outline.count(sought.needle) + len(self._irregular)

    def find(self, sought: Sought, start: int, end: int) -> Iterator[Span]:
        """The occurrences between two offsets, not always in order."""
        term, place = sought.term, sought.place
        for first, last in self._candidates(sought, max(start, 0), end):
            if self.allowance <= 0:
                return
            word, span = self._read(first, last)
            if term.accepts(place, word):
                whole = span if len(term.words) == 1 else self._in_a_row(term, place, span)
                if whole:
                    yield whole

    def _candidates(self, sought: Sought, start: int, end: int) -> Iterator[Span]:
        needle, spaced = sought.needle, self._spaced
        if sought.is_unspaced:
            at = start
            while (at := self._outline.find(needle, at + 1, end + 1)) >= 0:
                yield at - 1, at
            return
        at = start - 1
        while (at := spaced.find(needle, at + 1, end + 2)) >= 0:
            yield at, spaced.find(b" ", at + 1) - 1
        if words := self._irregular:
            yield from words[bisect_left(words, (start,)) : bisect_left(words, (end,))]

    def _irregular_words(self) -> Iterator[Span]:
        """Words that no needle would find, because of a ligature or a combining accent."""
        end = 0
        while (at := self._spaced.find(_IRREGULAR, end)) >= 0:
            end = self._spaced.find(b" ", at)
            yield self._spaced.rfind(b" ", 0, at), end - 1

    def _read(self, start: int, end: int) -> tuple[str, Span]:
        """The folded word at a span, and the span with the signs of C++ or C#."""
        self.allowance -= 1
        if end - start == 1 and self.text.startswith(("+", "#", "♯"), end):
            word = "".join(tokens.words(self.text[start : end + 2])[:1])
            return word, (start, start + len(word))
        return _folded[self.text[start:end]], (start, end)

    def _in_a_row(self, term: Term, place: int, span: Span) -> Span | None:
        """Where the term's other words stand around the one at `place`, if they do."""
        first, last = span
        for following in range(place + 1, len(term.words)):
            token = _TOKEN.search(self._outline, last + 1)
            if token is None:
                return None
            word, (_, last) = self._read(token.start() - 1, token.end() - 1)
            if not term.accepts(following, word):
                return None
        for previous in reversed(range(place)):
            behind = self._outline[max(0, first - _LONGEST_STEP) : first + 1][::-1]
            token = _TOKEN.search(behind)
            if token is None:
                return None
            word, (first, _) = self._read(first - token.end(), first - token.start())
            if not term.accepts(previous, word):
                return None
        return first, last


def _outline(text: str) -> bytes:
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    outline = _bytes_by_character.take(codes).tobytes()
    if _UNKNOWN not in outline:
        return outline
    for character in set(text):
        if _bytes_by_character[ord(character)] == _UNKNOWN:
            _bytes_by_character[ord(character)] = _byte_for(character)
    return _outline(text)


def _byte_for(character: str) -> int:
    spaced = tokens.spaced(character)
    folded = spaced.strip()
    if spaced and not folded:
        return _SPACE
    if len(folded) != 1:
        return _IRREGULAR
    if tokens.UNSPACED.match(folded):
        return _UNSPACED + ord(folded) % (_IRREGULAR - _UNSPACED)
    return ord(folded) if folded.isascii() else _LETTERS + ord(folded) % (_UNSPACED - _LETTERS)
