"""Finding the noun phrases of a text."""

import re
from collections.abc import Mapping
from itertools import chain
from operator import itemgetter

from portal.search.folders import blob
from portal.search.folders.grammar import Grammar

# \w lacks the soft hyphen, decomposed accents, and the vowels of Hebrew, Arabic and Indic scripts.
_LETTER = r"[\w\xad\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff]"
_COMPOUND = rf"{_LETTER}*+(?:[-./&*'’]{_LETTER}++)*+\+*+"
# A pause, an initial, an elided word such as l', or a word with the joints of a compound.
_TOKEN = re.compile(rf"[^\w ]|[A-Z]\.(?= )|\w(?:['’](?=\w\w)|{_COMPOUND})")

# These are in the letters of grammar's parts. A run is taken whole or not at all, except that a
# word in front of an article is taken for a verb and left out.
_LAST_OF_RUN = r"(?:(?:[Nw]|(?<=[Nwvmt])v)(?=[^Nwva]|[Nwv]a|$)|(?<=N)t(?![Nwv]))"
_RUN = rf"(?:[Nwvm]|(?<=N)t|x(?=N))*{_LAST_OF_RUN}"
_LINKED = r"(?:[Nwv]{1,2}la?[Nwv]{1,2}|N{1,2}pN{1,2})(?![Nwv])"
# In a sentence, an article, a preposition or a capital has to show that the words are no verb.
_NOUN_AHEAD = r"(?:(?<=[apl])|(?<=[^.])(?=N)|(?=[Nx][Nt]))"
_FULL_NAME = r"(?<=[wvm])N{2,3}(?![Nwvt])"  # needs no such sign

IN_HEADING = re.compile(rf"(?=[Nwvmx])(?<![Nwvm])(?:{_LINKED}|({_RUN}))")
IN_SENTENCE = re.compile(
    rf"(?=[Nwvmx])(?:(?<![Nwvm]){_NOUN_AHEAD}(?:{_LINKED}|({_RUN}))|{_FULL_NAME})"
)

_PAIR = re.compile(r"(?<![Nwvmtx])[Nwv]{2}(?![Nwvmt])")
_FIRST_WORD = re.compile(r"(?<![Nwv])[Nw]")
_LAST_WORD = re.compile(r"[Nw](?![Nwvmt])")

_UNWEIGHED = (1,) * blob.PHRASE_TERMS  # the weights of words that are not among the frequent

LONGEST_RUN = 3  # of a longer one in an English heading, the last two words are a phrase


class Phrases:
    """The phrases of one page. Those with the same stems are one, and their strengths add up."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._strengths: dict[str, int] = {}
        self._tokens: dict[str, list[str]] = {}

    def read(
        self, text: str, pattern: re.Pattern[str], strength: int, most: int | None = None
    ) -> None:
        """Count the phrases that IN_HEADING or IN_SENTENCE finds; new ones up to `most` at most."""
        strengths, stems_of = self._strengths, self._grammar.stems_of.__getitem__
        written = _TOKEN.findall(text)
        for found in pattern.finditer(self._parts(written)):
            start, end = found.span()
            if end - start > LONGEST_RUN and found.lastindex:
                if pattern is IN_SENTENCE or self._grammar.is_head_first:
                    continue
                start = end - 2
            phrase = written[start:end]
            stems = "".join(map(stems_of, phrase))
            before = strengths.get(stems, 0)
            if before != most:
                strengths[stems] = before + strength
            self._tokens[stems] = phrase  # the last is the text's, rather than a Title In Capitals

    def add_inner_phrases(self) -> None:
        """From "big cat of the Americas", also "big cat", "cat" and "Americas"."""
        head = _FIRST_WORD if self._grammar.is_head_first else _LAST_WORD
        for phrase in [phrase for phrase in self._tokens.values() if len(phrase) > 1]:
            parts = self._parts(phrase)
            for found in chain(head.finditer(parts), _PAIR.finditer(parts)):
                inner = phrase[found.start() : found.end()]
                stems = "".join(map(self._grammar.stems_of.__getitem__, inner))
                self._strengths.setdefault(stems, blob.MENTION)
                self._tokens.setdefault(stems, inner)

    def best(self, weights: Mapping[str, int]) -> list[blob.Phrase]:
        """First those that are strong, and made of the stems that the page dwells on."""
        ranked = []
        for joined, strength in self._strengths.items():
            stems = joined.split()
            if 0 < len(stems) <= blob.PHRASE_TERMS:
                weight = sum(map(weights.get, stems, _UNWEIGHED))
                ranked.append((strength * weight, joined, stems, strength))
        ranked.sort(key=itemgetter(0), reverse=True)
        return [
            (stems, _spelling(self._tokens[joined]), strength)
            for _, joined, stems, strength in ranked[: blob.PHRASES]
        ]

    def _parts(self, written: list[str]) -> str:
        return "".join(map(self._grammar.part_of.__getitem__, written))


def _spelling(phrase: list[str]) -> str:
    return " ".join(phrase).replace("' ", "'").replace("’ ", "’").removesuffix(".")
