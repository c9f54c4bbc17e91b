"""Seeing a command's work through to the index, with the roles that no `up` is providing."""

import time
from collections.abc import Callable
from typing import Self

from django.core.management.base import CommandError

from portal.operations.supervisor import Supervisor
from portal.pipeline.sweep import Sweeper
from portal.runtime import bulk, disk, processes

POLL_SECONDS = 0.15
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
        from portal.pipeline import stages  # slow to import, and the roles are starting meanwhile

        while True:
            self.wait_while(busy, show)
            if not _confirmed(busy):
                stages.settle(wait=True)
                if not _confirmed(busy):
                    return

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
