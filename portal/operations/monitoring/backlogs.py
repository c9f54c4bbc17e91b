"""What waits in each stage, since when, and whether the stage has stopped moving."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from portal.corpus.models import Arrival, Change
from portal.frontier import turns
from portal.frontier.models import Host
from portal.operations import chores
from portal.operations.models import Chore
from portal.pipeline import sweep
from portal.pipeline.leases import INDEXER_LEASE, SETTLING_LEASE
from portal.pipeline.models import Span
from portal.runtime import marks, processes
from portal.runtime.marks import NEVER, Event
from portal.runtime.models import Lease, Process

ROLES = ("web", "crawler", "worker", "scheduler")
PATIENCE_WITHOUT_PROCESS = timedelta(seconds=30)  # time enough to start another
PATIENCE_WITHOUT_PROGRESS = timedelta(minutes=2)  # twice the limit on a download or a document

_COUNTS_AS = {"run crawler": "crawler"}
_SETTLE_AT_THEIR_END = ("crawl", "ingest")


@dataclass
class Backlog:
    stage: str
    rows: QuerySet[Any]  # what waits; counting it is left to those who show it
    waited: timedelta | None  # by the oldest work, or None if there is none
    missing_role: str | None = None
    is_stalled: bool = False

    @cached_property
    def size(self) -> int:
        return self.rows.count()


class Survey:
    """One look at the processes and the stages, in a few queries that read a row or two each."""

    def __init__(self) -> None:
        self.now = timezone.now()
        living = [p for p in Process.objects.order_by("name") if processes.is_alive(p)]
        self.processes = {
            role: [p for p in living if _COUNTS_AS.get(p.role, p.role) == role] for role in ROLES
        }
        self._command_will_settle = any(p.role in _SETTLE_AT_THEIR_END for p in living)
        # Time during which the whole portal was off is nobody's stall.
        self._awake_since = min((process.started_at for process in living), default=NEVER)
        # A frozen process keeps its lock, but not its heartbeat.
        self._working = {p.name for p in living if self.now - p.seen_at < PATIENCE_WITHOUT_PROGRESS}
        self._marks = marks.latest()
        self.backlogs = [self._crawl(), self._read(), self._index(), self._settle(), self._chores()]

    @property
    def stalled(self) -> list[str]:
        return [backlog.stage for backlog in self.backlogs if backlog.is_stalled]

    def _crawl(self) -> Backlog:
        due = turns.due_sites(self.now, of_runs_only=False)
        since = _first(due.order_by("due_at"), "due_at")
        moved = self._marks[Event.FETCHED]
        return self._judge("crawl", due, since, ["crawler"], moved, self._crawler_is_at_work)

    def _read(self) -> Backlog:
        arrivals = Arrival.objects.all()
        since = _first(arrivals.order_by("pk"), "arrived_at")

        def is_at_work() -> bool:
            return arrivals.filter(worker__in=self._working).exists() or self._all_in_long_jobs()

        return self._judge("read", arrivals, since, ["worker"], self._marks[Event.READ], is_at_work)

    def _index(self) -> Backlog:
        changes = Change.objects.filter(can_wait__in=[False])  # SQLite uses no index for NOT
        since = _first(changes.order_by("id"), "noted_at")
        moved = self._marks[Event.INDEXED]
        return self._judge("index", changes, since, ["worker"], moved, self._job(INDEXER_LEASE))

    def _settle(self) -> Backlog:
        changes = Change.objects.filter(can_wait__in=[True])
        changed, settled = self._marks[Event.CORPUS_CHANGED], self._marks[Event.SETTLED]
        since = _first(changes.order_by("id"), "noted_at")
        if changed > settled:
            since = min(since or changed, changed)
        rest = (settled - self._marks[Event.SETTLING_BEGAN]) / sweep.SETTLING_SHARE
        rested = settled + max(rest, sweep.SETTLING_EVERY)
        moved = self.now if self._command_will_settle else rested
        roles = ["scheduler", "worker"]
        return self._judge("settle", changes, since, roles, moved, self._job(SETTLING_LEASE))

    def _chores(self) -> Backlog:
        waiting = Chore.objects.all()
        since = _first(waiting.order_by("asked_at"), "asked_at")
        return self._judge("chores", waiting, since, ["worker"], NEVER, self._job(chores.LEASE))

    def _judge(
        self,
        stage: str,
        rows: QuerySet[Any],
        since: datetime | None,
        roles: list[str],
        moved_at: datetime,
        is_at_work: Callable[[], bool],
    ) -> Backlog:
        if since is None:
            return Backlog(stage, rows, None)
        missing = next((role for role in roles if not self.processes[role]), None)
        patience = PATIENCE_WITHOUT_PROCESS if missing else PATIENCE_WITHOUT_PROGRESS
        is_late = self.now - max(since, moved_at, self._awake_since) > patience
        waited = max(self.now - since, timedelta())
        return Backlog(stage, rows, waited, missing, is_late and not is_at_work())

    def _crawler_is_at_work(self) -> bool:
        """It may have nothing to store: hosts that fail, or workers that it has to wait for."""
        if not any(crawler.name in self._working for crawler in self.processes["crawler"]):
            return False
        lately = (self.now - PATIENCE_WITHOUT_PROGRESS, self.now)
        return (
            Arrival.objects.filter(again__in=[False]).exists()
            or Host.objects.filter(quiet_until__range=lately).exists()
        )

    def _job(self, lease: str) -> Callable[[], bool]:
        return lambda: lease in self._leases or self._all_in_long_jobs()

    def _all_in_long_jobs(self) -> bool:
        workers = {worker.name for worker in self.processes["worker"]}
        mapping = Span.objects.filter(worker__in=self._working).values_list("worker", flat=True)
        return bool(workers) and workers <= {*self._leases.values(), *mapping}

    @cached_property
    def _leases(self) -> dict[str, str]:
        return dict(Lease.objects.filter(holder__in=self._working).values_list("name", "holder"))


def _first(rows: QuerySet[Any], field: str) -> datetime | None:
    return rows.values_list(field, flat=True).first()
