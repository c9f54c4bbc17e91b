"""Entries as Tantivy documents."""

from typing import Any

import tantivy

from portal.index.engine import Entry
from portal.index.fields import COUNTED, FILTERS, WITH_POSITIONS, Field

ID, DIGEST, CRAWLED, PRIOR = "id", "digest", "crawled", "prior"
WEIGHT, RECENCY = "weight", "recency"  # what matches are picked by

# Tantivy multiplies a score by log2(2 + weight), which is never under 1; hence a scale.
PRIOR_SCALE = 16
# It breaks ties by place in a segment. Lowering each prior by up to this share, the more for a
# higher id, brings the lowest ids of a large tie to the top without reading all of it.
TIE_SPREAD = 1e-3


def _build_schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field(ID, indexed=True, fast=True)
    for name in DIGEST, CRAWLED, RECENCY:
        builder.add_integer_field(name, fast=True)
    for name in PRIOR, WEIGHT:
        builder.add_float_field(name, fast=True)
    for field in Field:
        if field in COUNTED:
            builder.add_text_field(field, fast=True, tokenizer_name="raw", index_option="basic")
        else:
            kept = (
                "position" if field in WITH_POSITIONS else "basic" if field in FILTERS else "freq"
            )
            builder.add_text_field(field, tokenizer_name="whitespace", index_option=kept)
    return builder.build()


SCHEMA = _build_schema()


def as_document(entry: Entry) -> tantivy.Document:
    document = tantivy.Document()
    document.add_integer(ID, entry.page_id)
    document.add_integer(DIGEST, entry.digest)
    document.add_integer(CRAWLED, entry.crawled)
    # Tantivy orders by one field alone: the time, then as much of the id as fits.
    document.add_integer(RECENCY, (entry.crawled << 28) - (entry.page_id >> 35))
    document.add_float(WEIGHT, 2 ** multiplier(entry.prior, entry.page_id) - 2)
    document.add_float(PRIOR, entry.prior)
    for field, passages in entry.fields.items():
        for passage in filter(None, passages):
            document.add_text(field, passage)
    return document


def multiplier(prior: Any, page_id: Any) -> Any:
    """What Tantivy multiplies a page's score by. It takes numbers, or arrays of them."""
    return PRIOR_SCALE * prior * (1 - TIE_SPREAD * (page_id / 2.0**63))
