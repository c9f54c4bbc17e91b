"""Looking words up in the lexicon.

Searches and keystrokes wait for these, and the ORM takes longer to write such SQL than the
database to run it.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.db import connection

from portal.corpus.models.lexicon import TIERS, Word

MOST_READ = 3000  # index entries for one prefix, which bounds its cost in a lexicon of any size
_LAST_CHARACTER = "\U0010ffff"


class Known(NamedTuple):
    folded: str
    spelling: str  # the commonest
    pages: int


def words(folded: Collection[str]) -> dict[str, Known]:
    """Those of these words that some page has. The empty word tells how many pages there are."""
    places = ", ".join(["%s"] * len(folded))
    sql = f"SELECT folded, spelling, pages FROM {Word._meta.db_table} WHERE folded IN ({places})"
    return {word.folded: word for word in _known(_rows(sql, list(folded)))}


def words_starting(prefix: str, limit: int) -> list[Known]:
    """The commonest words with a prefix, commonest first."""
    for least in (*TIERS, 1):
        rows = _starting(prefix, least, limit)
        if len(rows) == limit:
            break
    return _known(rows)


def _starting(prefix: str, least: int, limit: int) -> list[Any]:
    # `least` is written out, or SQLite would not see that a partial index will do.
    sql = f"""
        SELECT * FROM (
            SELECT folded, spelling, pages FROM {Word._meta.db_table}
            WHERE folded >= %s AND folded < %s AND pages >= {least} ORDER BY folded LIMIT %s
        ) AS near ORDER BY pages DESC, length(folded), folded, spelling LIMIT %s
    """
    return _rows(sql, [prefix, prefix + _LAST_CHARACTER, MOST_READ, limit])


def _rows(sql: str, parameters: list[Any]) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall()


def _known(rows: Iterable[tuple[str, str, int]]) -> list[Known]:
    """One entry for all the spellings of a word, in order of the commonest spelling."""
    spellings: dict[str, str] = {}
    totals = Counter[str]()
    for folded, spelling, pages in sorted(rows, key=lambda row: -row[2]):
        spellings.setdefault(folded, spelling)
        totals[folded] += pages
    return [Known(folded, spelling, totals[folded]) for folded, spelling in spellings.items()]
