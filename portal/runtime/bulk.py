"""Reading and writing many rows as plain tuples, where model instances would cost too much."""

import fcntl
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import Any, TypeVar

import orjson
from django.conf import settings
from django.db import connection, models, transaction
from django.db.models.lookups import Lookup

T = TypeVar("T")
Table = type[models.Model]

_CORPUS_LOCK = 0xB0_4EA1


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that runs alone among those that change the frontier or the corpus.

    SQLite has one writer anyway. PostgreSQL gets the same guarantee from a lock, so that two
    workers never both decide that theirs is the first copy of a page.
    """
    with ExitStack() as stack:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            # SQLite's own waiters poll, ever more slowly; those of a file lock wake at once.
            queue = stack.enter_context((settings.DATA_DIR / "writer.lock").open("w"))
            fcntl.flock(queue, fcntl.LOCK_EX)
        stack.enter_context(transaction.atomic())
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_CORPUS_LOCK])
        yield


@models.Field.register_lookup
class Among(Lookup):
    """`id__among=ids` is `id__in` with one parameter, so for any number of integers or strings."""

    lookup_name = "among"
    prepare_rhs = False

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        column, params = self.process_lhs(compiler, connection)
        values = orjson.dumps(list(self.rhs)).decode()
        return f"{column} IN (SELECT value FROM json_each(%s))", (*params, values)

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        column, params = self.process_lhs(compiler, connection)
        return f"{column} = ANY(%s::{self.lhs.output_field.cast_db_type(connection)}[])", (
            *params,
            list(self.rhs),
        )


models.ForeignObject.register_lookup(Among)


def insert(
    table: Table,
    fields: Sequence[str],
    rows: Iterable[Sequence[Any]],
    *,
    key: Sequence[str] = (),
    add: Collection[str] = (),
    replace: Collection[str] = (),
    using: str | None = None,
) -> None:
    """Insert rows. One whose `key` is taken is dropped, or changes the row that has it:
    its `add` fields are added to that row's, and its `replace` fields replace them.
    """
    name = connection.ops.quote_name(table._meta.db_table)
    sql = f"INSERT INTO {name} ({', '.join(_columns(table, fields))})"
    sql += f" VALUES ({', '.join(['%s'] * len(fields))})"
    if key:
        changes = [f"{c} = {name}.{c} + excluded.{c}" for c in _columns(table, add)]
        changes += [f"{c} = excluded.{c}" for c in _columns(table, replace)]
        action = f"UPDATE SET {', '.join(changes)}" if changes else "NOTHING"
        sql += f" ON CONFLICT ({', '.join(_columns(table, key))}) DO {action}"
    _execute(sql, table, fields, rows, using)


def update(table: Table, fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Set `fields` from rows that hold their values and then the primary key."""
    name = connection.ops.quote_name(table._meta.db_table)
    fields = [*fields, table._meta.pk.name]
    *changes, match = (f"{column} = %s" for column in _columns(table, fields))
    _execute(f"UPDATE {name} SET {', '.join(changes)} WHERE {match}", table, fields, rows)


def delete(rows: models.QuerySet[Any]) -> None:
    """Delete rows that nothing refers to any more, without loading them to look."""
    rows._raw_delete(rows.db)


def chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def _field(table: Table, name: str) -> Any:
    return table._meta.get_field(name)


def _columns(table: Table, fields: Iterable[str]) -> list[str]:
    return [connection.ops.quote_name(_field(table, name).column) for name in fields]


def _execute(
    sql: str,
    table: Table,
    fields: Sequence[str],
    rows: Iterable[Sequence[Any]],
    using: str | None = None,
) -> None:
    database = transaction.get_connection(using)
    rows = list(rows)
    if not rows:
        return
    columns = None
    for position, field in enumerate(_field(table, name) for name in fields):
        if isinstance(field, models.DateField | models.JSONField):
            columns = columns or list(zip(*rows, strict=True))
            values = columns[position]
            # A batch's rows often share one time, and preparing it takes longer than the insert.
            distinct = {id(value): value for value in values}
            ready = {
                key: field.get_db_prep_value(value, database, prepared=True)
                for key, value in distinct.items()
            }
            columns[position] = tuple(ready[id(value)] for value in values)
    with transaction.atomic(using, savepoint=False), database.cursor() as cursor:
        cursor.executemany(sql, list(zip(*columns, strict=True)) if columns else rows)
