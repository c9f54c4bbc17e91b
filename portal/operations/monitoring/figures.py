"""Counts over the whole portal, which the dashboard and the metrics both show."""

import os
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import Count, Q, Sum
from django.utils import timezone

from portal.frontier.models import Kind, Site, State, Url, VisitCount
from portal.spam.models import Case

# Negated, or SQLite would reach nearly every site through the index on status, at random.
_CRAWLED = ~Q(status__in=[status for status in Site.Status if status != Site.Status.ACTIVE])
PUT_OFF = _CRAWLED & ~Q(put_off_reason="")
OVER_BUDGET = _CRAWLED & Q(over_budget=True)


class Disk(NamedTuple):
    folder: int  # bytes, as are the others
    free: int
    database: int | None  # where it is not in the folder


def pages_by_state(**conditions: object) -> dict[State, int]:
    # A count for each state walks one stretch of an index, and gives the zeros too.
    pages = Url.objects.filter(kind=Kind.PAGE, **conditions)
    return {state: pages.filter(state=state).count() for state in State if state != State.UNKNOWN}


def sites_by_status() -> dict[str, int]:
    counts = Site.objects.values_list("status").annotate(number=Count("*"))
    return dict.fromkeys(Site.Status.values, 0) | dict(counts)


def awaiting_review() -> int:
    return Case.objects.filter(priority__gt=0).count()


def this_hour() -> datetime:
    return timezone.now().replace(minute=0, second=0, microsecond=0)


def visits_since(hour: datetime) -> dict[tuple[str, datetime], int]:
    """How often all the sites gave each kind of answer in each hour."""
    rows = VisitCount.objects.filter(hour__gte=hour).values_list("hour", "answer")
    return {(answer, at): total for at, answer, total in rows.annotate(total=Sum("count"))}


def disk() -> Disk:
    free = shutil.disk_usage(settings.DATA_DIR).free
    return Disk(_size_of(settings.DATA_DIR), free, _database_size())


def _size_of(folder: Path) -> int:
    size = 0
    for parent, _folders, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):  # segments and messages come and go
                size += Path(parent, name).stat().st_size
    return size


def _database_size() -> int | None:
    if connection.vendor != "postgresql":
        return None
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return cursor.fetchone()[0]
