"""A query made ready for the engine: strictly, and with its plain words relaxed."""

from portal.index import tree
from portal.index.engine import Reader
from portal.index.fields import OWN_SITE, Field
from portal.search import syntax
from portal.search.matching import filters
from portal.search.matching.conditions import Conditions
from portal.search.matching.vocabulary import Vocabulary
from portal.search.matching.wording import Unit, prefixes_of, runs_of
from portal.text import tokens
from portal.text.stopwords import question_words

LONG_QUERY = 5  # words that count: from here on, a query is read as a sentence
SHORTEST_QUESTION = 3  # likewise, for one that has a question word


class Plan:
    def __init__(self, reader: Reader, query: syntax.Node) -> None:
        every_word = [word for run in runs_of(query, excluded_too=True) for word in run]
        self.vocabulary = Vocabulary(reader, every_word)
        self.runs = list(filter(None, runs_of(query)))
        self.prefixes = list(prefixes_of(query))

        self._conditions = Conditions(reader, self.vocabulary)
        parts = query.parts if isinstance(query, syntax.And) else (query,)
        self.units, others = self._conditions.split(parts)
        self._fixed = self._conditions.of(syntax.And(tuple(others)))
        self.likenesses = self._conditions.likenesses
        copies = tree.Terms(Field.REACH, (OWN_SITE,))
        self._unreached = () if filters.limits_to_sites(query) else (copies,)

    @property
    def strict(self) -> tree.Query:
        return self._with_fixed_parts(list(map(self.has, self.units)))

    @property
    def relaxed(self) -> tree.Query:
        """Any of the plain words will do. Phrases, exclusions and filters hold."""
        return self._with_fixed_parts([tree.AnyOf(tuple(map(self.has, self.units)))])

    @property
    def can_relax(self) -> bool:
        return len(self.units) > 1

    @property
    def is_sentence(self) -> bool:
        """Whether the best answer is likely to lack some of the words."""
        length = sum(not tokens.UNSPACED.match(unit.tokens[0]) for unit in self.units)
        asking = question_words(self.vocabulary.language)
        is_question = any(not asking.isdisjoint(run) for run in self.runs)
        return length >= (SHORTEST_QUESTION if is_question else LONG_QUERY)

    def has(self, unit: Unit) -> tree.Query:
        return self._conditions.of_unit(unit)

    def _with_fixed_parts(self, words: list[tree.Query]) -> tree.Query:
        if isinstance(self._fixed, tree.AllOf):
            return tree.AllOf((*words, *self._fixed.parts), self._fixed.without + self._unreached)
        return tree.AllOf(tuple(words), self._unreached) if words else tree.NOTHING
