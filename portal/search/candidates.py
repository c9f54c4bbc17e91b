"""What the database says of the pages that the engine found."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any, NamedTuple

import orjson
from django.db import connection
from django.db.models import Exists, OuterRef

from portal.corpus.models import Change, Page, PageText, Reach, Standing
from portal.index.sources import searchable_pages


class Candidate(NamedTuple):
    """What ranking and folders need, of some two hundred pages."""

    page_id: int
    address: str
    domain: str
    language: str
    popularity: float
    flagged: bool
    topics: bytes


class Details(NamedTuple):
    """What only the pages that are shown need."""

    title: str
    filetype: str
    crawled_at: datetime
    copies: int
    noarchive: bool
    nosnippet: bool
    packed: bytes


def load(page_ids: Collection[int]) -> dict[int, Candidate]:
    """Leaves out a page that was banned or removed since the index last heard of it."""
    sql = f"""
        SELECT url_id, address, domain, language, popularity, standing = {Standing.FLAGGED}, topics
        FROM {Page._meta.db_table}
        WHERE standing <> {Standing.BANNED} AND reach <> {Reach.NOWHERE} AND url_id
    """
    return {row[0]: Candidate._make(row) for row in _rows(sql, page_ids)}


def details(page_ids: Collection[int]) -> dict[int, Details]:
    sql = f"""
        SELECT url_id, title, filetype, crawled_at, copies, noarchive, nosnippet, packed
        FROM {Page._meta.db_table} JOIN {PageText._meta.db_table} ON page_id = url_id
        WHERE url_id
    """
    return {
        page_id: Details(title, filetype, crawled_at.replace(tzinfo=UTC), *rest)
        for page_id, title, filetype, crawled_at, *rest in _rows(sql, page_ids)
    }


def awaiting_removal() -> set[int]:
    """Pages that may no longer be shown, and that the indexer has yet to take out."""
    changed = Change.objects.filter(can_wait__in=[False])
    changed = changed.exclude(Exists(searchable_pages().filter(pk=OuterRef("page_id"))))
    return set(changed.values_list("page_id", flat=True))


def _rows(sql: str, page_ids: Collection[int]) -> list[Any]:
    """`sql` ends with the column to look in. The ORM would take longer than the database."""
    if not page_ids:
        return []
    ids: list[int] | str
    if connection.vendor == "postgresql":
        among, ids = "= ANY(%s::bigint[])", list(page_ids)
    else:
        among, ids = "IN (SELECT value FROM json_each(%s))", orjson.dumps(list(page_ids)).decode()
    with connection.cursor() as cursor:
        cursor.execute(f"{sql} {among}", [ids])
        return cursor.fetchall()
