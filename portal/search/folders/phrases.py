"""Finding the noun phrases of a text."""

import re
from collections.abc import Iterator
from itertools import repeat

from portal.search.folders import grammar
from portal.search.folders.blob import PHRASE_TERMS

Terms = tuple[int, ...]

HEAD_SHARE = 0.5  # "page cache" is this much evidence that "cache" is a noun too
UNSURE_SHARE = 0.25  # for words that no article, preposition or capital shows to be nouns

_TOKEN = re.compile(r"\w(?:['’](?=\w\w)|\w*+(?:[-.'’]\w++)*+\+*+)|[^ ]")
# In grammar's letters: a run of words, less the last where an article shows it to be a verb.
_RUN = re.compile(r"[Nwvm]*[Nwv](?!a)(?:(?<=N)t)?")
_LINKED = re.compile(r"(?<![Nwvm])(?=([Nwv]l[Nwv])(?![Nwv]))")
_NOUN_MARKS = frozenset(grammar.ARTICLE + grammar.PREPOSITION + grammar.LINK)
_HEAD_FIRST = frozenset({"ca", "es", "fr", "it", "pt", "ro"})


def noun_phrases(text: str, language: str, is_heading: bool) -> Iterator[tuple[Terms, str, float]]:
    """Each phrase's terms, its spelling, and how sure it is to be a noun phrase (up to 1)."""
    written = _TOKEN.findall(text)
    if not written:
        return
    letters, terms = zip(*map(grammar.analyse, written, repeat(language)), strict=True)
    parts = "".join(letters)
    for start, end, sureness in _spans(parts, language in _HEAD_FIRST, is_heading):
        if end - start == 1:
            if parts[start] != grammar.VAGUE and len(terms[start]) <= PHRASE_TERMS:
                yield terms[start], written[start], sureness
        elif len(key := sum(terms[start:end], ())) <= PHRASE_TERMS:
            spelling = " ".join(written[start:end]).replace("' ", "'").replace("’ ", "’")
            yield key, spelling, sureness


def _spans(parts: str, head_first: bool, is_heading: bool) -> Iterator[tuple[int, int, float]]:
    for run in _RUN.finditer(parts):
        start, end = run.span()
        before = parts[start - 1] if start else grammar.PAUSE
        named = parts[start] == grammar.NAME and (before != grammar.PAUSE or end - start > 1)
        sureness = 1 if is_heading or named or before in _NOUN_MARKS else UNSURE_SHARE
        if end - start <= PHRASE_TERMS:
            yield start, end, sureness
        if end - start == 1 or parts[end - 1] == grammar.TAG:
            continue
        # The noun at the head of the phrase, alone and with its neighbour.
        for length in range(1, min(end - start, 3)):
            first = start if head_first else end - length
            if parts[first + length - 1] != grammar.MODIFIER:
                yield first, first + length, sureness * HEAD_SHARE
    for pair in _LINKED.finditer(parts):
        yield *pair.span(1), 1
