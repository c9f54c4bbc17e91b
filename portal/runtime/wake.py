"""Waking the workers. Tasks are called by name, so that earlier stages need not import them."""

import logging
from typing import Any

from django.db import transaction

# Changes gather for this long before a commit of the posting lists, which has a fixed cost.
INDEX_GATHERING_SECONDS = 1.0

logger = logging.getLogger(__name__)


def wake_reader() -> None:
    wake("read_responses")


def wake_indexer() -> None:
    wake("update_index", countdown=INDEX_GATHERING_SECONDS)


def wake(task: str, *args: Any, countdown: float | None = None) -> None:
    """Send a task once the transaction commits. A broker that is down costs only time."""

    def send() -> None:
        from kombu.exceptions import KombuError

        from portal.celery import app

        try:
            app.send_task(task, args, countdown=countdown, ignore_result=True)
        except (KombuError, OSError) as error:
            logger.warning("Could not reach the broker, so %s has to wait: %s", task, error)

    transaction.on_commit(send)
