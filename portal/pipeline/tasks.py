"""The Celery tasks. They take no data: each looks in the database for what waits."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from celery import signals
from django.db import InterfaceError, OperationalError, close_old_connections, connections
from django.utils import timezone

from portal.celery import app
from portal.corpus import lexicon
from portal.corpus.models import Arrival, Change
from portal.frontier import visits
from portal.index.engine import EngineUnavailableError
from portal.pipeline import stages
from portal.popularity import retention
from portal.runtime import marks, processes, wake

logger = logging.getLogger(__name__)


@contextmanager
def _unless_a_store_fails() -> Iterator[None]:
    """The work stays noted, and the sweep sends the task again."""
    try:
        yield
    except EngineUnavailableError as error:
        logger.warning("Indexing has to wait. %s", error)
    except (OperationalError, InterfaceError, OSError) as error:
        logger.error("The worker waits for the database: %s", error)


@app.task(name="read_responses")
@_unless_a_store_fails()
def read_responses() -> None:
    if stages.read_batch():
        if Arrival.objects.filter(worker=None).exists():
            wake.wake_reader()
        update_index()  # here and now: its own message would queue behind those for reading
        wake.wake_indexer()


@app.task(name="update_index")
@_unless_a_store_fails()
def update_index() -> None:
    oldest = Change.objects.filter(can_wait__in=[False]).order_by("id").first()
    # Younger changes have their own message on its way.
    gathered = timezone.now() - timedelta(seconds=wake.INDEX_GATHERING_SECONDS)
    if oldest and oldest.noted_at <= gathered:
        stages.update_index()


@app.task(name="index_now")
@_unless_a_store_fails()
def index_now() -> None:
    stages.update_index()
    lexicon.merge(everything=True)  # outside the lease, so that settling can index meanwhile


@app.task(name="settle")
@_unless_a_store_fails()
def settle() -> None:
    stages.settle()


@app.task(name="tidy")
@_unless_a_store_fails()
def tidy() -> None:
    retention.forget_old()
    visits.forget_old()
    app.backend.cleanup()
    marks.record(marks.Event.TIDIED)
    wake.wake("recheck_proofs")


@signals.worker_before_create_process.connect
def _share_no_connection(**_: Any) -> None:
    connections.close_all()


@signals.worker_process_init.connect
def _join(**_: Any) -> None:
    processes.join("worker")


@signals.task_prerun.connect
def _drop_broken_connections(**_: Any) -> None:
    close_old_connections()
