"""Seeing a command's work through to the index, with the roles that no `up` is providing."""

import time
from collections.abc import Callable
from typing import Self

from django.core.management.base import CommandError
from django.utils import timezone

from portal.operations.supervisor import Supervisor
from portal.pipeline.leases import SETTLING_LEASE
from portal.pipeline.sweep import PATIENCE, Sweeper
from portal.runtime import bulk, disk, marks, processes
from portal.runtime.models import Lease
from portal.runtime.wake import wake

POLL_SECONDS = 0.1
TENDING_SECONDS = 1.0


class Job:
    def __init__(self, **roles: list[str]) -> None:
        """Each keyword names a role, and gives the options to start it with."""
        self._roles = roles
        self._supervisor = Supervisor()
        self._sweeper = Sweeper()
        self._tended = 0.0

    def __enter__(self) -> Self:
        self._supervisor.__enter__()
        self._start_missing_roles()
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self._supervisor.stop(grace=0)
        processes.reap()

    def wait_while(self, busy: Callable[[], bool], show: Callable[[], None]) -> None:
        while busy():
            time.sleep(POLL_SECONDS)
            self.tend(show)

    def finish(self, busy: Callable[[], bool], show: Callable[[], None]) -> None:
        """Wait until the work is done and everything that follows from it is searchable."""
        while True:
            self.wait_while(busy, show)
            if not _confirmed(busy):
                self._settle(show)
                if not _confirmed(busy):
                    return

    def _settle(self, show: Callable[[], None]) -> None:
        """Workers have the code loaded and their caches warm, and two can share the work."""
        asked = timezone.now()

        def is_done() -> bool:
            return marks.latest()[marks.Event.SETTLING_BEGAN] >= asked

        def is_in_hand() -> bool:
            just_asked = timezone.now() - asked < PATIENCE
            return just_asked or Lease.objects.filter(name=SETTLING_LEASE).exists()

        wake("settle")
        wake("index_now")
        self.wait_while(lambda: is_in_hand() and not is_done(), show)
        if not is_done():  # the message was lost, or the task failed: if so, this says why
            from portal.pipeline import stages

            stages.settle(wait=True)

    def tend(self, show: Callable[[], None]) -> None:
        if time.monotonic() - self._tended < TENDING_SECONDS:
            return
        self._tended = time.monotonic()
        if disk.is_full():
            raise CommandError(disk.full_message())
        self._supervisor.restart_the_dead()
        if role := self._supervisor.broken_role():
            raise CommandError(f"The {role} cannot run, for the reason above. Nothing is lost.")
        self._start_missing_roles()
        self._sweeper.resend()
        show()

    def _start_missing_roles(self) -> None:
        for role, options in self._roles.items():
            if not processes.living(role):
                self._supervisor.start(role, *options)


def _confirmed(busy: Callable[[], bool]) -> bool:
    """Work passes from one table to another, so only a look under the lock is sure to see it."""
    with bulk.writing():
        return busy()
