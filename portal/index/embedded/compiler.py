"""From the query tree to Tantivy's queries."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

import tantivy
from tantivy import Occur
from tantivy import Query as Compiled

from portal.index import tree
from portal.index.embedded.schema import CRAWLED, ID, SCHEMA

K1 = 1.2  # Tantivy's, which also multiplies every score by K1 + 1
MOST_EXPANSIONS = 16_000  # Tantivy refuses a phrase whose patterns stand for over 16,384 terms


class Compiler:
    """None stands for a query that can match nothing, so that its terms are never opened."""

    def __init__(self, searcher: tantivy.Searcher, documents: int) -> None:
        self._searcher = searcher
        self._documents = documents
        self.frequency = lru_cache(maxsize=20_000)(searcher.doc_freq)

    def compile(self, query: tree.Query) -> Compiled | None:  # noqa: C901
        match query:
            case tree.Terms() | tree.AnyOf(at_least=1):
                return _any_of(self._alternatives(query), 1)
            case tree.AnyOf():
                return _any_of(self._each(query.parts), query.at_least)
            case tree.AllOf():
                return self._all_of(query)
            case tree.BestOf():
                parts = self._each(query.parts)
                return Compiled.disjunction_max_query(parts) if parts[1:] else _any_of(parts, 1)
            case tree.Constant():
                inner = self.compile(query.query)
                return inner and Compiled.const_score_query(inner, query.weight)
            case tree.Phrase():
                return self._phrase(query)
            case tree.Prefix(after=()):
                return Compiled.fuzzy_term_query(SCHEMA, query.field, query.start, 0, prefix=True)
            case tree.Prefix():
                return self._phrase_prefix(query)
            case tree.Crawled():
                since = -(2**62) if query.since is None else query.since
                last = 2**62 if query.before is None else query.before - 1
                return Compiled.range_query(SCHEMA, CRAWLED, tantivy.FieldType.Integer, since, last)
            case tree.Ids():
                return Compiled.term_set_query(SCHEMA, ID, query.page_ids)

    def _each(self, queries: Iterable[tree.Query]) -> list[Compiled]:
        return [compiled for compiled in map(self.compile, queries) if compiled is not None]

    def _alternatives(self, query: tree.Query) -> list[Compiled]:
        """Nested unions as one: each union costs a buffer, and a pass over its matches."""
        match query:
            case tree.Terms():
                return self._terms(query)
            case tree.AnyOf(at_least=1):
                return [compiled for part in query.parts for compiled in self._alternatives(part)]
        return self._each([query])

    def _all_of(self, query: tree.AllOf) -> Compiled | None:
        required = self._each(query.parts)
        if len(required) < len(query.parts):
            return None
        clauses = [(Occur.Must, part) for part in required or [Compiled.all_query()]]
        clauses += [(Occur.MustNot, part) for part in self._each(query.without)]
        return Compiled.boolean_query(clauses) if clauses[1:] else clauses[0][1]

    def _terms(self, query: tree.Terms) -> list[Compiled]:
        found = []
        for term in query.terms:
            if frequency := self.frequency(query.field, term):
                read = "freq" if query.weight else "basic"
                compiled = Compiled.term_query(SCHEMA, query.field, term, read)
                found.append(self._weighted(compiled, query.weight, [frequency]))
        return found

    def _phrase(self, query: tree.Phrase) -> Compiled | None:
        frequencies = [self.frequency(query.field, term) for term in query.terms]
        if not all(frequencies):
            return None
        compiled = Compiled.phrase_query(SCHEMA, query.field, list(query.terms), query.slop)
        return self._weighted(compiled, query.weight, frequencies)

    def _phrase_prefix(self, query: tree.Prefix) -> Compiled | None:
        """Not `phrase_prefix_query`, which tries only 50 of the terms that start so."""
        if not all(self.frequency(query.field, term) for term in query.after):
            return None
        terms = sorted(dict(self._searcher.terms_with_prefix(query.field, query.start)))
        phrases = [
            Compiled.regex_phrase_query(SCHEMA, query.field, [*map(re.escape, query.after), last])
            for last in _patterns(query.start, terms)
        ]
        return _any_of(phrases, 1)

    def _weighted(self, query: Compiled, weight: float, frequencies: Sequence[int]) -> Compiled:
        """Put the weight in the place of the idf that Tantivy will multiply by."""
        if not weight:
            return query
        idf = sum(math.log((self._documents + 1) / (found + 0.5)) for found in frequencies)
        return Compiled.boost_query(query, weight / idf / (K1 + 1))


def _any_of(parts: list[Compiled], at_least: int) -> Compiled | None:
    if len(parts) < at_least:
        return None
    if len(parts) == 1:
        return parts[0]
    return Compiled.boolean_query([(Occur.Should, part) for part in parts], at_least)


def _patterns(start: str, terms: list[str]) -> Iterator[str]:
    """Patterns that cover these sorted terms, which start so, with few enough to each."""
    if len(terms) > MOST_EXPANSIONS:
        for longer, some in groupby(terms, key=lambda term: term[: len(start) + 1]):
            yield from [re.escape(start)] if longer == start else _patterns(longer, list(some))
    elif terms:
        yield f"{re.escape(start)}.*"
