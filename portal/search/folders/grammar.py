"""Just enough grammar to find noun phrases: the part that each word can play, and its terms.

A term is the CRC-32 of a stem, so it is the same in every process and on every platform.
"""

import re
import tomllib
import zlib
from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple

from portal.text import tokens
from portal.text.stopwords import stop_words

# The parts are letters, so that a sentence is a string and its phrases are a regular expression.
ARTICLE = "a"
PREPOSITION = "p"
LINK = "l"  # joins two nouns: "masque de calque"
NAME = "N"  # a word of substance with a capital
WORD = "w"  # any other word of substance
VAGUE = "v"  # "file", "system": says little alone
MODIFIER = "m"  # "shared": cannot end a phrase
TAG = "t"  # the X of "Mac OS X", the 747 of "Boeing 747": can only end one
FILLER = "f"  # a stop word, a common verb
PAUSE = "."  # punctuation

LONGEST_WORD = 24  # longer is an address, a digest or a sentence in a script without spaces
REMEMBERED_WORDS = 50_000  # about 15 MB when full; fewer means stemming the same words again

_GRAMMARS = {"en", "fr"}
_TAG = re.compile(r"[B-HJ-Z]|[1-9]\d{2}")


class Word(NamedTuple):
    part: str
    terms: tuple[int, ...] = ()  # several for a compound such as mod_cache


class _Grammar(NamedTuple):
    parts: dict[str, str]  # of the words that have no terms
    vague: frozenset[str]  # stems
    modifier_ending: re.Pattern[str]
    filler_ending: re.Pattern[str]


@lru_cache(REMEMBERED_WORDS)
def analyse(token: str, language: str) -> Word:
    """What a word, a compound or a punctuation mark is, out of context."""
    words = tokens.words(token)
    if not words or len(token) > LONGEST_WORD:
        return Word(PAUSE)
    grammar = _grammar(language)
    stems = tokens.stems(token, language)
    terms = tuple(
        zlib.crc32(stem.encode()) for word, stem in zip(words, stems, strict=True) if len(word) > 1
    )
    if _TAG.fullmatch(token):
        return Word(TAG, terms)
    if len(words) == 1 and words[0] in grammar.parts:
        return Word(grammar.parts[words[0]])
    if all(len(word) < 2 or word.isdigit() or word in grammar.parts for word in words):
        return Word(FILLER)
    if grammar.filler_ending.search(words[-1]):
        return Word(FILLER)
    if words[-1] == "s" or grammar.modifier_ending.search(words[-1]):
        return Word(MODIFIER, terms)
    if grammar.vague.issuperset(stems):
        return Word(VAGUE, terms)
    return Word(NAME if token[0].isupper() else WORD, terms)


@cache
def _grammar(language: str) -> _Grammar:
    """English stands in for other languages, and its fillers are in pages of every language."""
    own = _read(language if language in _GRAMMARS else "en")
    english = _read("en")
    parts = dict.fromkeys(stop_words("en") | stop_words(language), FILLER)
    for lists in english, own:
        for name, part in (
            ("fillers", FILLER),
            ("prepositions", PREPOSITION),
            ("articles", ARTICLE),
            ("links", LINK),
        ):
            parts |= dict.fromkeys(lists[name].split(), part)
    return _Grammar(
        parts,
        frozenset(tokens.stems(f"{english['vague']} {own['vague']}", language)),
        re.compile(f"(?:{own['modifier_ending']})$"),
        re.compile(f"(?:{own['filler_ending']})$"),
    )


@cache
def _read(language: str) -> dict[str, str]:
    path = resources.files(__package__) / "languages" / f"{language}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))
