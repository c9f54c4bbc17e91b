"""Searching one commit of a Tantivy index."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import tantivy
from tantivy import Occur
from tantivy import Query as Compiled

from portal.index import tree
from portal.index.embedded import schema
from portal.index.embedded.compiler import Compiler
from portal.index.engine import BASE_SCORE, TOP_VALUES, Counts, EngineUnavailableError, Hit
from portal.index.fields import Field

SPARE_HITS = 16  # read past the limit, so that a tie across it seldom needs a second search
VALUES_PER_SEGMENT = 500


@contextmanager
def reporting_faults() -> Iterator[None]:
    """Tantivy raises ValueError for a file that it cannot use, or panics if it cannot tell."""
    try:
        yield
    except BaseException as fault:
        if isinstance(fault, ValueError | OSError) or type(fault).__name__ == "PanicException":
            raise EngineUnavailableError(str(fault)) from fault
        raise


class TantivyReader:
    partial = False

    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher = searcher
        self._languages = dict(searcher.terms_with_prefix(Field.LANGUAGE, ""))
        self._compiler = Compiler(searcher, documents=sum(self._languages.values()))

    def languages(self) -> Mapping[str, int]:
        return self._languages

    @reporting_faults()
    def frequencies(self, terms: Sequence[tuple[Field, str]]) -> list[int]:
        return [self._compiler.frequency(field, term) for field, term in terms]

    @reporting_faults()
    def count(self, matching: tree.Query, fields: Collection[Field] = ()) -> Counts:
        # Every page has a value here, so these counts add up to the total.
        answers = self._aggregate(matching, {Field.LANGUAGE, *fields})
        total = sum(_values(answers[Field.LANGUAGE]).values())
        values = {field: _values(answers[field]) for field in fields}
        for field in fields:
            # Each segment reports its own commonest values, so some may have gone uncounted.
            if answers[field].get("doc_count_error_upper_bound"):
                those = tree.AllOf((matching, tree.Terms(field, tuple(values[field]))))
                values[field] = _values(self._aggregate(those, [field])[field])
        return Counts(total, values)

    @reporting_faults()
    def best(self, matching: tree.Query, scoring: tree.Query, limit: int) -> list[Hit]:
        clauses = [(Occur.Must, self._compile(tree.Constant(matching, BASE_SCORE)))]
        query = Compiled.boolean_query([*clauses, (Occur.Should, self._compile(scoring))])
        wanted = limit + SPARE_HITS
        while True:
            hits = self._hits(query, wanted, weight_by_field=schema.WEIGHT)
            if len(hits) < wanted or hits[-1][0] < hits[limit - 1][0] * (1 - 1e-6):
                break
            wanted *= 2
        addresses = [address for _weighted, address in hits]
        ids = np.array(self._searcher.fast_field_values(schema.ID, addresses), np.int64)
        priors = np.array(self._searcher.fast_field_values(schema.PRIOR, addresses), float)
        weighted = np.array([weighted for weighted, _address in hits])
        # Segments add a score's parts in different orders, which shows in its last digits.
        scores = (weighted / schema.multiplier(priors, ids)).round(4)
        order = np.lexsort((ids, -scores * priors))[:limit]
        return list(zip(ids[order].tolist(), scores[order].tolist(), strict=True))

    @reporting_faults()
    def latest(self, matching: tree.Query, limit: int) -> list[int]:
        hits = self._hits(self._compile(matching), limit, order_by_field=schema.RECENCY)
        return self._column(schema.ID, hits)

    @reporting_faults()
    def scores(
        self, queries: Sequence[tree.Query], page_ids: Collection[int]
    ) -> list[dict[int, float]]:
        those = tree.Constant(tree.Ids(tuple(page_ids)), 0)
        found = []
        for query in queries:
            hits = self._hits(self._compile(tree.AllOf((those, query))), len(page_ids))
            ids = self._column(schema.ID, hits)
            found.append({page_id: hit[0] for page_id, hit in zip(ids, hits, strict=True)})
        return found

    @reporting_faults()
    def digests(self, page_ids: Collection[int]) -> dict[int, int]:
        hits = self._hits(self._compile(tree.Ids(tuple(page_ids))), len(page_ids))
        ids, digests = self._column(schema.ID, hits), self._column(schema.DIGEST, hits)
        return dict(zip(ids, digests, strict=True))

    def _compile(self, query: tree.Query) -> Compiled:
        return self._compiler.compile(query) or Compiled.empty_query()

    def _hits(self, query: Compiled, limit: int, **order: Any) -> list[Any]:
        # Tantivy panics at a limit of 0, and sets room aside for the whole of a large one.
        limit = min(limit, self._searcher.num_docs)
        return self._searcher.search(query, limit, count=False, **order).hits if limit else []

    def _column(self, name: str, hits: list[Any]) -> list[Any]:
        return self._searcher.fast_field_values(name, [address for _key, address in hits])

    def _aggregate(self, matching: tree.Query, fields: Collection[Field]) -> dict[str, Any]:
        request = {
            field.value: {
                "terms": {
                    "field": field.value,
                    "size": TOP_VALUES[field],
                    "segment_size": max(TOP_VALUES[field], VALUES_PER_SEGMENT),
                }
            }
            for field in fields
        }
        return self._searcher.aggregate(self._compile(matching), request)


def _values(answer: dict[str, Any]) -> dict[str, int]:
    return {bucket["key"]: bucket["doc_count"] for bucket in answer["buckets"]}
