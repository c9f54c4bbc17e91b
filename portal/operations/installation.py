"""What a first start does: the tables, and an administrator."""

import fcntl
import secrets

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def prepare_database() -> None:
    """Create or upgrade the tables, once even if several commands start together."""
    with (settings.DATA_DIR / "migration.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if connection.vendor == "postgresql":
            _sql("SELECT pg_advisory_lock(hashtext('boreal migration'))")
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
        if connection.vendor == "postgresql":
            _sql("SELECT pg_advisory_unlock_all()")


def create_administrator() -> tuple[str, str] | None:
    """The name and password of the administrator just made, if there was none."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    name, password = "admin", secrets.token_urlsafe(12)
    if User.objects.filter(username__iexact=name).exists():  # a webmaster signed up with it
        name = f"admin-{secrets.token_hex(2)}"
    User.objects.create_superuser(name, password=password)
    return name, password


def _sql(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
