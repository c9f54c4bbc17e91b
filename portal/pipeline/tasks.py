"""The Celery tasks. They take no data: each looks in the database for what waits."""

from datetime import timedelta
from typing import Any

from celery import signals
from django.db import close_old_connections, connections
from django.utils import timezone

from portal.celery import app
from portal.corpus import sites
from portal.corpus.models import Arrival, Change
from portal.frontier import visits
from portal.pipeline import stages
from portal.popularity import retention
from portal.runtime import marks, processes, wake


@app.task(name="read_responses")
def read_responses() -> None:
    # One batch for each message, so that indexing gets its turn in between.
    if stages.read_batch():
        wake.wake_indexer()
        if Arrival.objects.filter(worker=None).exists():
            wake.wake_reader()


@app.task(name="update_index")
def update_index() -> None:
    oldest = Change.objects.filter(can_wait=False).order_by("id").first()
    # Younger changes have their own message on its way.
    gathered = timezone.now() - timedelta(seconds=wake.INDEX_GATHERING_SECONDS)
    if oldest and oldest.noted_at <= gathered:
        stages.update_index()


@app.task(name="repair_index")
def repair_index() -> None:
    stages.update_index()


@app.task(name="settle")
def settle() -> None:
    stages.settle()


@app.task(name="delete_site")
def delete_site(site_id: int) -> None:
    sites.delete_site(site_id)


@app.task(name="tidy")
def tidy() -> None:
    retention.forget_old()
    visits.forget_old()
    marks.record(marks.Event.TIDIED)


@signals.worker_before_create_process.connect
def _share_no_connection(**_: Any) -> None:
    connections.close_all()


@signals.worker_process_init.connect
def _join(**_: Any) -> None:
    processes.join("worker")


@signals.task_prerun.connect
def _drop_broken_connections(**_: Any) -> None:
    close_old_connections()
