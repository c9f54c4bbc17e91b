"""From the query tree to OpenSearch's queries."""

from collections.abc import Iterator
from typing import Any

from portal.index import tree
from portal.index.opensearch.schema import CRAWLED

Compiled = dict[str, Any]

MOST_CLAUSES = 1024  # in one search: the default of `indices.query.bool.max_clause_count`
MOST_COMPLETIONS = 50_000  # of a prefix that ends a phrase, in one shard


def compile_query(query: tree.Query) -> Compiled:  # noqa: C901
    match query:
        case tree.Terms(field, terms, 0):
            return {"terms": {field.value: terms, "boost": 0}}
        case tree.Terms(field, terms, weight):
            return _any_of([{"term": {field.value: {"value": t, "boost": weight}}} for t in terms])
        case tree.Phrase(field, terms, weight, slop):
            # The similarity's script is run for each of the terms, and the results are added.
            phrase = {"query": " ".join(terms), "slop": slop, "boost": weight / len(terms)}
            return {"match_phrase": {field.value: phrase}}
        case tree.Prefix(field, start, ()):
            return {"prefix": {field.value: start}}
        case tree.Prefix(field, start, after):
            phrase = {"query": " ".join([*after, start]), "max_expansions": MOST_COMPLETIONS}
            return {"match_phrase_prefix": {field.value: phrase}}
        case tree.Crawled(since, before):
            return {"range": {CRAWLED: {"gte": since, "lt": before}}}
        case tree.Ids(page_ids):
            return {"ids": {"values": list(map(str, page_ids))}}
        case tree.AllOf(parts, without):
            return {
                "bool": {"must": _each(parts) or [{"match_all": {}}], "must_not": _each(without)}
            }
        case tree.AnyOf(parts, at_least):
            return _any_of(_each(parts), at_least)
        case tree.BestOf(parts):
            return {"dis_max": {"queries": _each(parts or (tree.NOTHING,))}}
        case tree.Constant(inner, weight):
            return {"constant_score": {"filter": compile_query(inner), "boost": weight}}
    raise TypeError(query)


def within_limit(scoring: tree.Query, beside: tree.Query) -> tree.Query:
    """`scoring` without its lightest parts, if the two have too many clauses for one search.

    It takes a query of dozens of words, on an index in several languages.
    """
    room = MOST_CLAUSES - _clauses(beside)
    if _clauses(scoring) <= room:
        return scoring
    kept = []
    for part in sorted(_summands(scoring), key=_weight, reverse=True):
        if (size := _clauses(part)) <= room:
            kept.append(part)
            room -= size
    return tree.AnyOf(tuple(kept))


def _each(queries: tuple[tree.Query, ...]) -> list[Compiled]:
    return list(map(compile_query, queries))


def _any_of(parts: list[Compiled], at_least: int = 1) -> Compiled:
    if len(parts) < at_least:
        return {"match_none": {}}
    if len(parts) == 1:
        return parts[0]
    return {"bool": {"should": parts, "minimum_should_match": at_least}}


def _clauses(query: tree.Query) -> int:
    """No fewer than Lucene counts."""
    match query:
        case tree.Terms(_, terms, weight) if weight:
            return max(1, len(terms))
        case tree.Prefix(after=after):
            return 1 + len(after)
        case tree.AllOf(parts, without):
            return max(1, sum(map(_clauses, parts))) + sum(map(_clauses, without))
        case tree.AnyOf(parts) | tree.BestOf(parts):
            return max(1, sum(map(_clauses, parts)))
        case tree.Constant(inner):
            return _clauses(inner)
    return 1


def _summands(query: tree.Query) -> Iterator[tree.Query]:
    if isinstance(query, tree.AnyOf) and query.at_least == 1:
        for part in query.parts:
            yield from _summands(part)
    else:
        yield query


def _weight(query: tree.Query) -> float:
    if isinstance(query, tree.AllOf | tree.AnyOf | tree.BestOf):
        return max(map(_weight, query.parts), default=0)
    return getattr(query, "weight", 0)
