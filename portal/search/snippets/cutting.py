"""Widening a passage into a snippet that begins and ends where a reader would."""

import re
from typing import NamedTuple

LONGEST = 260  # characters, unless the query's own words are further apart
SHORTEST = 110  # a sentence that ends sooner is followed by some of the next
LEAD_IN = 60  # what is shown before the first term when its sentence begins too far back
LONGEST_WORD = 40
LEAD_LENGTH = 70  # a page's lead is its first line that is so long,
LEAD_WITHIN = 3000  # if there is one within so many characters

# A full stop before a small letter ends an abbreviation, and one after a lone capital an initial.
_SENTENCE_END = r"""(?:\n|(?<!\b[A-Z])[.!?…][)"”»]?(?= [^a-zà-ÿ0-9])|[。！？])"""
_TO_LAST_SENTENCE_END = re.compile(rf"(?s).*{_SENTENCE_END}")
_TO_LAST_BREAK = re.compile(r"(?s).*[ \n、，]")
_BREAK = re.compile(r"[ \n、，]")
# All line ends but one that alone parts a heading or a cell from the capital that follows.
_NEEDLESS_LINE_END = re.compile(r"\n(?:(?<=[.!?…:;,。！？\n]\n)|(?![A-ZÀ-ÞΑ-ΩА-Я]))")
_PROSE_LINE = re.compile(rf"(?m)^.{{{LEAD_LENGTH}}}")


class Cut(NamedTuple):
    text: str  # with a line end only where a space would run two phrases together
    starts_midway: bool  # through a sentence
    ends_midway: bool


def cut(text: str, start: int, end: int) -> Cut:
    """Whole sentences around text[start:end] where they fit, or else whole words."""
    room = max(0, LONGEST - (end - start))
    earliest = max(0, start - room * 2 // 3)
    sentence = _TO_LAST_SENTENCE_END.match(text, max(0, earliest - 2), start + 1)
    if sentence and sentence.end() <= start:
        first, starts_midway = sentence.end(), False
    elif earliest == 0:
        first, starts_midway = 0, False
    else:
        first, starts_midway = _word_start(text, max(earliest, start - LEAD_IN), start), True

    latest = max(end, first + LONGEST)
    if latest >= len(text):
        last, ends_midway = len(text), False
    elif sentence := _TO_LAST_SENTENCE_END.match(text, max(end, first + SHORTEST), latest):
        # The end of a paragraph is a better end still.
        paragraph_end = text.find("\n", sentence.start(), sentence.end())
        last, ends_midway = sentence.end() if paragraph_end < 0 else paragraph_end, False
    else:
        last, ends_midway = _word_end(text, end, latest), True
    return Cut(_NEEDLESS_LINE_END.sub(" ", text[first:last].strip()), starts_midway, ends_midway)


def lead(text: str) -> Cut:
    """How the text begins, after its headings."""
    prose = _PROSE_LINE.search(text, 0, LEAD_WITHIN) if len(text) > LONGEST else None
    start = prose.start() if prose else 0
    return cut(text, start, start)


def _word_start(text: str, earliest: int, latest: int) -> int:
    found = _BREAK.search(text, earliest, latest) or _TO_LAST_BREAK.match(
        text, max(0, earliest - LONGEST_WORD), earliest
    )
    return found.end() if found else earliest


def _word_end(text: str, earliest: int, latest: int) -> int:
    found = _TO_LAST_BREAK.match(text, max(earliest, latest - LONGEST_WORD), latest + 1)
    found = found or _BREAK.search(text, latest, latest + LONGEST_WORD)
    return found.end() if found else latest
