"""What a query asks to see in a text."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rapidfuzz.distance import Prefix

from portal.search import syntax
from portal.search.matching.wording import units_of
from portal.text import tokens
from portal.text.stemming import stemmer
from portal.text.stopwords import stop_words

Match = Literal["exact", "stem", "prefix"]
FULL_WEIGHT_LENGTH = 8  # letters. Long words are rarer, and weigh up to twice as much.


@dataclass(frozen=True, slots=True)
class Term:
    """One folded word, or several in a row."""

    words: tuple[str, ...]
    match: Match  # of a prefix, only the last word is one
    language: str

    @property
    def weight(self) -> float:
        return 1 + min(1, sum(map(len, self.words)) / FULL_WEIGHT_LENGTH)

    def accepts(self, place: int, word: str) -> bool:
        own = self.words[place]
        if word == own:
            return True
        if self.match == "stem":
            stems = stemmer(self.language)
            return stems[word] == stems[own]
        return self.match == "prefix" and place == len(self.words) - 1 and word.startswith(own)

    def beginning(self, place: int) -> str:
        """How every word that is accepted at this place begins, and a space if it ends there."""
        own = self.words[place]
        if self.match == "prefix":
            return own
        if self.match == "exact" or len(own) <= 2:
            return f"{own} "
        shared = own[: Prefix.similarity(own, stemmer(self.language)[own])]
        # A stem's last letter may be none of the word's: studi and study, cheval and chevaux.
        return shared[:-1] if len(shared) > 2 and shared[-1] in "eily" else shared or own


def terms_of(query: syntax.Node, language: str) -> list[Term]:
    """The heaviest first. Stop words count in a phrase, or when there is nothing else."""
    terms = list(dict.fromkeys(term for term in _terms(query, language) if term.words))
    stop = stop_words(language)
    telling = [term for term in terms if term.match != "stem" or not stop.issuperset(term.words)]
    return sorted(telling or terms, key=lambda term: -term.weight)


def _terms(node: syntax.Node, language: str) -> Iterator[Term]:
    match node:
        case syntax.And(parts) | syntax.Or(parts):
            for part in parts:
                yield from _terms(part, language)
        case syntax.Within("title", part):
            yield from _terms(part, language)
        case syntax.Near(words):
            for word in words:
                yield from _word_terms(word, language)
        case syntax.Word(text):
            yield from _word_terms(text, language)
        case syntax.Phrase(text):
            yield Term(tuple(tokens.words(text)), "exact", language)
        case syntax.Prefix(text):
            yield Term(tuple(tokens.words(text)), "prefix", language)


def _word_terms(text: str, language: str) -> Iterator[Term]:
    for unit in units_of(text):
        yield Term(unit.tokens, "stem", language)
        if (joined := "".join(unit.tokens)).isascii() and joined.isalpha():  # email for e-mail
            yield Term((joined,), "stem", language)
