"""Entries as OpenSearch documents, and the index that holds them."""

from typing import Any

from portal.index.engine import Entry
from portal.index.fields import COUNTED, FILTERS, WITH_POSITIONS, Field

ID, DIGEST, CRAWLED, PRIOR = "id", "digest", "crawled", "prior"

MOST_HITS = 1_000_000
LONGEST_TERM = 8_000  # characters: Lucene refuses a whole page for one term over 32,766 bytes

# Lucene averages a field's length over the pages that have the field, and the ranking over all.
# So every scored field starts with this mark, which shares the first term's position, and thus
# counts as presence but not as length.
_PRESENT = "^"

# The formula of `tree`. A sloppy phrase counts for a fraction in Lucene, hence the rounding up.
_SCORE = """
    double count = Math.ceil(doc.freq);
    double average = (field.sumTotalTermFreq - field.docCount) / (double) field.docCount;
    return query.boost * count / (count + 1.2 * (0.25 + 0.75 * doc.length / average));
"""

_ANALYSIS = {
    "tokenizer": {"terms": {"type": "whitespace", "max_token_length": 1 << 20}},
    "filter": {
        "bounded": {"type": "length", "max": LONGEST_TERM},
        "presence": {
            "type": "pattern_capture",
            "patterns": [rf"^(\{_PRESENT})(.+)"],
            "preserve_original": False,
        },
    },
    "analyzer": {
        "default": {"tokenizer": "terms", "filter": ["presence", "bounded"]},
        "default_search": {"tokenizer": "terms"},
    },
}


def index_definition(shards: int, replicas: int) -> dict[str, Any]:
    settings = {
        "number_of_shards": shards,
        "auto_expand_replicas": f"0-{replicas}",  # as many as there are other nodes for
        "max_result_window": MOST_HITS,
        "max_terms_count": 2**31 - 1,
        # A similarity's script keeps its variables between calls, so one thread must run it.
        "search.concurrent_segment_search.mode": "none",
        "similarity.default": {"type": "scripted", "script": {"source": _SCORE}},
        "analysis": _ANALYSIS,
    }
    numbers = {ID: "long", DIGEST: "long", CRAWLED: "long", PRIOR: "double"}
    properties = {name: {"type": kind, "index": name == CRAWLED} for name, kind in numbers.items()}
    properties |= {field.value: _mapping(field) for field in Field}
    # The database is the truth, so no copy of the documents is kept.
    mappings = {"dynamic": "strict", "_source": {"enabled": False}, "properties": properties}
    return {"settings": settings, "mappings": mappings}


def as_document(entry: Entry) -> dict[str, Any]:
    document: dict[str, Any] = {
        ID: entry.page_id,
        DIGEST: entry.digest,
        CRAWLED: entry.crawled,
        PRIOR: entry.prior,
    }
    for field in Field:
        passages = list(filter(None, map(str.strip, entry.fields.get(field, ()))))
        if field not in COUNTED and field not in FILTERS:
            passages[:1] = ["".join([_PRESENT, *passages[:1]])]
        document[field.value] = passages
    return document


def _mapping(field: Field) -> dict[str, Any]:
    if field in COUNTED:
        return {"type": "keyword"}
    if field in FILTERS:
        return {"type": "text", "index_options": "docs", "norms": False}
    if field in WITH_POSITIONS:
        return {"type": "text", "position_increment_gap": 1}
    return {"type": "text", "index_options": "freqs"}
