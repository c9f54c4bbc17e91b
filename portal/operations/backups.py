"""Backups. One is a SQLite database with Boréal's own tables, whichever database it came from.

So the migrations that upgrade a portal also upgrade an old backup, and any backup can be restored
into either database.
"""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler

from portal.corpus import changes
from portal.corpus.models import Page
from portal.frontier.models import Run, Site
from portal.popularity.models import Salt, Seen
from portal.runtime import bulk
from portal.runtime.models import Lease, Process

APPLICATION_ID = int.from_bytes(b"Borl")  # SQLite keeps it in the file's header

_BACKUP = "backup"
_ROWS_AT_ONCE = 500
# What ends with a process, what lets someone sign in, and what must be gone within a day.
_LEFT_OUT = (Process, Lease, Run, Run.sites.through, Session, Salt, Seen)


class BackupError(Exception):
    pass


def save(file: Path) -> int:
    """Write the database as it is at one instant, while it is in use. Returns the page count."""
    # Private, since it holds accounts, and under another name until it is whole.
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with _opened(draft), _one_instant():
            _copy(DEFAULT_DB_ALIAS, _BACKUP)
            pages = Page.objects.using(_BACKUP).count()
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(file)
    return pages


def holds_data() -> bool:
    return Site.objects.exists() or User.objects.exists()


def restore(file: Path) -> int:
    """Replace the database's content, all at once or not at all. Returns the page count."""
    _check(file)
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as folder:
        copy = Path(shutil.copyfile(file, Path(folder, "copy")))  # upgrading it changes it
        with _opened(copy), bulk.writing():
            replaced = list(Page.objects.values_list("pk", flat=True))
            for table in _tables():
                bulk.delete(table._base_manager.all())
            _copy(_BACKUP, DEFAULT_DB_ALIAS)
            with connection.cursor() as cursor:
                for statement in connection.ops.sequence_reset_sql(no_style(), _tables()):
                    cursor.execute(statement)
            # The posting lists then follow even if this process goes no further.
            changes.note([*replaced, *Page.objects.values_list("pk", flat=True)])
    ContentType.objects.clear_cache()
    emit_post_migrate_signal(0, False, DEFAULT_DB_ALIAS)  # the permissions of newer models
    return Page.objects.count()


def _check(file: Path) -> None:
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as backup:
            ours = backup.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,)
            if ours and backup.execute("PRAGMA quick_check").fetchone() == ("ok",):
                return
    except sqlite3.DatabaseError:
        pass
    raise BackupError(f"{file} is not a Boréal backup, or is damaged. Nothing was changed.")


@contextmanager
def _opened(file: Path) -> Iterator[None]:
    """Make a scratch file, migrated to this release, the database named `backup`."""
    pragmas = ["journal_mode=OFF", "synchronous=OFF", "cache_size=-200000"]
    pragmas.append(f"application_id={APPLICATION_ID}")
    options = {"init_command": ";".join(f"PRAGMA {pragma}" for pragma in pragmas)}
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": options}
    backup = ConnectionHandler({DEFAULT_DB_ALIAS: {}, _BACKUP: database})[_BACKUP]
    connections[_BACKUP] = backup
    try:
        executor = MigrationExecutor(backup)
        if executor.loader.applied_migrations.keys() - executor.loader.graph.nodes.keys():
            raise BackupError("The backup comes from a later release: upgrade Boréal first.")
        executor.migrate(executor.loader.graph.leaf_nodes())
        backup.disable_constraint_checking()  # a table may be filled before one that it refers to
        yield
    finally:
        backup.close()
        del connections[_BACKUP]


@contextmanager
def _one_instant() -> Iterator[None]:
    """A transaction that only reads. Django's would take SQLite's write lock."""
    isolation = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{isolation}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _tables() -> list[type[models.Model]]:
    return [table for table in apps.get_models(include_auto_created=True) if not table._meta.proxy]


def _copy(source: str, target: str) -> None:
    for table in _tables():
        if table in _LEFT_OUT or table._meta.app_label == "pipeline":  # jobs in progress
            continue
        fields = [f.name for f in table._meta.concrete_fields if f.related_model not in _LEFT_OUT]
        rows = table._base_manager.using(source).order_by().values_list(*fields)
        for chunk in bulk.chunks(rows.iterator(_ROWS_AT_ONCE), _ROWS_AT_ONCE):
            bulk.insert(table, fields, chunk, using=target)
