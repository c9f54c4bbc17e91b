"""The scheduler's round: free what the dead held, and wake workers for whatever waits."""

import logging
import time
from datetime import datetime, timedelta

from django.utils import timezone

from portal.corpus.models import Arrival, Change
from portal.corpus.models.lexicon import Uncounted
from portal.index import updating
from portal.index.engine import EngineUnavailableError
from portal.pipeline.models import Pass
from portal.runtime import marks, processes
from portal.runtime.marks import Event
from portal.runtime.wake import wake

PATIENCE = timedelta(seconds=2)  # work that has waited longer has probably lost its message
CALM = timedelta(seconds=5)  # after this long without a change, a crawl counts as over
SETTLING_EVERY = timedelta(minutes=1)  # while it goes on
SETTLING_SHARE = 0.05  # of the time, at most, so that a large corpus is settled less often
TIDYING_EVERY = timedelta(hours=1)
INDEX_CHECK_SECONDS = 15

logger = logging.getLogger(__name__)


class Sweeper:
    def __init__(self) -> None:
        self._last_time: dict[str, float] = {}
        self._engine_answers = True

    def resend(self) -> None:
        """Keep responses moving to the index, and passes over the corpus going."""
        processes.reap()
        overdue = timezone.now() - PATIENCE
        if Arrival.objects.filter(worker=None, arrived_at__lt=overdue).exists():
            self._wake("read_responses", at_most_every=1)
        oldest = Change.objects.filter(can_wait__in=[False]).order_by("id").first()
        if oldest and oldest.noted_at < overdue:
            self._wake("update_index", at_most_every=1)
        if Pass.objects.filter(done=False).exists() or Uncounted.objects.exists():
            self._wake("send_passes", at_most_every=2)

    def start_recurring_jobs(self) -> None:
        now, latest = timezone.now(), marks.latest()
        # Settling ends with indexing: without an engine, it would start over without end.
        if self._engine_answers and _settling_is_due(now, latest):
            self._wake("settle", at_most_every=5)
        if now - latest[Event.TIDIED] > TIDYING_EVERY:
            self._wake("tidy", at_most_every=60)
        self._wake("do_chores", at_most_every=15)
        if self._is_time("index check", INDEX_CHECK_SECONDS):
            self._check_index()

    def _check_index(self) -> None:
        try:
            if not updating.is_usable():
                wake("index_now")
            self._engine_answers = True
        except EngineUnavailableError as error:
            logger.warning("The index does not answer. %s", error)
            self._engine_answers = False

    def _wake(self, task: str, at_most_every: float) -> None:
        if self._is_time(task, at_most_every) and processes.living("worker"):
            wake(task)

    def _is_time(self, job: str, seconds: float) -> bool:
        now = time.monotonic()
        if job in self._last_time and now - self._last_time[job] < seconds:
            return False
        self._last_time[job] = now
        return True


def _settling_is_due(now: datetime, latest: dict[Event, datetime]) -> bool:
    changed, began = latest[Event.CORPUS_CHANGED], latest[Event.SETTLING_BEGAN]
    if changed <= began and not Change.objects.filter(can_wait__in=[True]).exists():
        return False
    rest = (latest[Event.SETTLED] - began) / SETTLING_SHARE
    if now - changed < CALM:
        rest = max(rest, SETTLING_EVERY)
    return now - latest[Event.SETTLED] >= max(rest, CALM)
