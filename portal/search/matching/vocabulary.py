"""What the index knows of a query's words, and so which language the query is in."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from portal.index.engine import Reader
from portal.index.fields import Field
from portal.index.terms import stem_terms
from portal.text.stemming import stemming_language
from portal.text.stopwords import stop_words


class Vocabulary:
    """A query states no language, so each word is stemmed in every language that the index has."""

    def __init__(self, reader: Reader, words: Iterable[str]) -> None:
        self._pages_in: Counter[str] = Counter()
        for language, pages in reader.languages().items():
            self._pages_in[stemming_language(language)] += pages
        self.pages = self._pages_in.total()
        self.languages = sorted(self._pages_in)

        distinct = list(dict.fromkeys(words))
        stems = {stem_terms(language)[w] for language in self.languages for w in distinct} - {""}
        terms = [(Field.WORDS, word) for word in distinct] + [(Field.TEXT, stem) for stem in stems]
        counts = reader.frequencies(terms)
        self._frequency = {term: n for (_field, term), n in zip(terms, counts, strict=True) if n}
        self._stems = {word: self.stems_by_language([word]) for word in distinct}
        self.language = max(self.languages, key=lambda it: self._fit(it, distinct), default="en")
        self.stop_words = stop_words(self.language)

    def stems(self, word: str) -> tuple[str, ...]:
        """The word's term in each language in which some page has it."""
        return tuple(stem for (stem,) in self._stems[word])

    def stems_by_language(self, words: Sequence[str]) -> list[tuple[str, ...]]:
        """The words' terms, in each language in which pages have them all."""
        known = self._frequency.__contains__
        rows = (tuple(map(stem_terms(language).__getitem__, words)) for language in self.languages)
        return [row for row in rows if all(map(known, row))]

    def frequency(self, word: str) -> int:
        inflected = sum(self._frequency[stem] for stem in self.stems(word))
        return max(inflected, self._frequency.get(word, 0))

    def rarity(self, word: str) -> float:
        """BM25's idf."""
        return math.log((self.pages + 1) / (min(self.frequency(word), self.pages) + 0.5))

    def _fit(self, language: str, words: Collection[str]) -> float:
        """The log of the chance that a page is in this language and has these words.

        It tells `car insurance`, two English words, from `car il pleut`, which has one that counts.
        """
        pages = self._pages_in[language]
        stems = filter(None, map(stem_terms(language).__getitem__, words))
        chances = (self._frequency.get(stem, 0) / pages or 0.1 / self.pages for stem in stems)
        return math.log(pages) + sum(map(math.log, chances))
