"""Searching an OpenSearch index."""

import time
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import xxhash

from portal.index import tree
from portal.index.engine import BASE_SCORE, TOP_VALUES, Counts, EngineUnavailableError, Hit
from portal.index.fields import Field
from portal.index.opensearch.client import READ_SECONDS, Client, RefusedError, as_lines
from portal.index.opensearch.compiler import Compiled, compile_query, within_limit
from portal.index.opensearch.names import Names
from portal.index.opensearch.schema import CRAWLED, DIGEST, ID, MOST_HITS, PRIOR

ATTEMPTS = 3  # a node that dies, or an index that is replaced, spoils the searches under way
RETRY_SECONDS = 0.1  # for the news of that to reach every node
VALUES_PER_SHARD = 500
SHARD_SECONDS = READ_SECONDS - 2  # then a shard gives what it has, and the answer is partial

Answer = dict[str, Any]
Search = dict[str, Any]

_NO_INDEX: Answer = {"hits": {"total": {"value": 0}, "hits": []}}
_MISSING = 404


class OpenSearchReader:
    def __init__(self, client: Client, names: Names) -> None:
        self._client = client
        self._names = names
        self._languages: Mapping[str, int] | None = None
        self.partial = False

    def languages(self) -> Mapping[str, int]:
        if self._languages is None:
            [answer] = self._ask([_counting(tree.AllOf(()), [Field.LANGUAGE])])
            self._languages = _values(answer, Field.LANGUAGE)
        return self._languages

    def frequencies(self, terms: Sequence[tuple[Field, str]]) -> list[int]:
        # Lucene counts a lone term query without reading its posting list.
        queries = ({"term": {field.value: term}} for field, term in terms)
        answers = self._ask([{"query": q, "size": 0, "track_total_hits": True} for q in queries])
        return list(map(_total, answers))

    def count(self, matching: tree.Query, fields: Collection[Field] = ()) -> Counts:
        [answer] = self._ask([_counting(matching, fields)])
        values = {field: _values(answer, field) for field in fields}
        for field in fields:
            # Each shard reports its own commonest values, so some may have gone uncounted.
            if _aggregation(answer, field).get("doc_count_error_upper_bound"):
                those = tree.AllOf((matching, tree.Terms(field, tuple(values[field]))))
                values[field] = _values(self._ask([_counting(those, [field])])[0], field)
        return Counts(_total(answer), values)

    def best(self, matching: tree.Query, scoring: tree.Query, limit: int) -> list[Hit]:
        base = compile_query(tree.Constant(matching, BASE_SCORE))
        query = {"bool": {"must": base, "should": compile_query(within_limit(scoring, matching))}}
        weighted = {"function_score": {"query": query, "field_value_factor": {"field": PRIOR}}}
        [rows] = self._rows([_listing(weighted, limit, "_score", ID, PRIOR)], scored=True)
        # Scores are rounded as the embedded engine's are, so that both see the same ties.
        hits = [(page_id, round(score / prior, 4), prior) for score, page_id, prior in rows]
        hits.sort(key=lambda hit: (-hit[1] * hit[2], hit[0]))
        return [(page_id, score) for page_id, score, _prior in hits]

    def latest(self, matching: tree.Query, limit: int) -> list[int]:
        [rows] = self._rows([_listing(compile_query(matching), limit, {CRAWLED: "desc"}, ID)])
        return [page_id for _crawled, page_id in rows]

    def scores(
        self, queries: Sequence[tree.Query], page_ids: Collection[int]
    ) -> list[dict[int, float]]:
        those = tree.Constant(tree.Ids(tuple(page_ids)), 0)
        narrowed = (tree.AllOf((those, within_limit(query, those))) for query in queries)
        searches = [_listing(compile_query(q), len(page_ids), "_score", ID) for q in narrowed]
        found = self._rows(searches, scored=True)
        return [{page_id: score for score, page_id in rows} for rows in found]

    def digests(self, page_ids: Collection[int]) -> dict[int, int]:
        those = compile_query(tree.Ids(tuple(page_ids)))
        [rows] = self._rows([_listing(those, len(page_ids), ID, DIGEST)])
        if self.partial:  # a page in a silent shard would pass for one that needs no removing
            raise EngineUnavailableError("Some of OpenSearch's shards do not answer.")
        return dict(rows)

    def _rows(self, searches: list[Search], *, scored: bool = False) -> list[list[Any]]:
        """For each search, the values that its hits are sorted by."""
        # Term statistics must be those of the whole index, or each shard would score its own way.
        options = {"search_type": "dfs_query_then_fetch"} if scored else {}
        answers = self._ask(searches, **options)
        return [[hit["sort"] for hit in answer["hits"]["hits"]] for answer in answers]

    def _ask(self, searches: list[Search], **options: str) -> list[Answer]:
        if not searches:
            return []
        lines = []
        for search in searches:
            body = as_lines(search | {"timeout": f"{SHARD_SECONDS}s"})
            # Replicas score a little differently, so the same search goes to the same ones.
            lines += [as_lines(options | {"preference": xxhash.xxh32_hexdigest(body)}), body]
        for attempt in range(1 if self.partial else ATTEMPTS):
            if attempt:
                time.sleep(RETRY_SECONDS)
            answers = self._send(b"".join(lines))
            if not any("error" in answer or _lacks_shards(answer) for answer in answers):
                break
        for answer in answers:
            if answer["status"] == _MISSING:
                return self._without_index(len(searches))
            if "error" in answer:
                raise RefusedError(answer["status"], f"OpenSearch: {answer['error']}")
            self.partial |= answer["timed_out"] or _lacks_shards(answer)
        return answers

    def _send(self, searches: bytes) -> list[Answer]:
        return self._client.read("POST", f"/{self._names.live}/_msearch", searches)["responses"]

    def _without_index(self, searches: int) -> list[Answer]:
        builds = self._client.read("GET", f"/{self._names.everything}/_alias")
        if any(self._names.is_live(build["aliases"]) for build in builds.values()):
            raise EngineUnavailableError("The index is of another version, and must be rebuilt.")
        return [_NO_INDEX] * searches


def _listing(query: Compiled, limit: int, *order: object) -> Search:
    return {
        "query": query,
        "size": min(limit, MOST_HITS),
        "sort": order,
        "stored_fields": "_none_",
        "track_total_hits": False,
    }


def _counting(matching: tree.Query, fields: Collection[Field]) -> Search:
    aggregations = {
        field.value: {
            "terms": {
                "field": field.value,
                "size": TOP_VALUES[field],
                "shard_size": max(TOP_VALUES[field], VALUES_PER_SHARD),
            }
        }
        for field in fields
    }
    query = compile_query(matching)
    return {"query": query, "size": 0, "track_total_hits": True, "aggs": aggregations}


def _lacks_shards(answer: Answer) -> bool:
    shards = answer["_shards"]
    return shards["successful"] < shards["total"] or shards["failed"] > 0


def _total(answer: Answer) -> int:
    return answer["hits"]["total"]["value"]


def _aggregation(answer: Answer, field: Field) -> Answer:
    return answer.get("aggregations", {}).get(field, {"buckets": []})


def _values(answer: Answer, field: Field) -> dict[str, int]:
    return {bucket["key"]: bucket["doc_count"] for bucket in _aggregation(answer, field)["buckets"]}
