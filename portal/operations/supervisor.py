"""Running roles as child processes: started together, restarted when they die, never orphaned."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from portal import environment

GRACE_SECONDS = 2.0
RESTART_SECONDS = 1.0  # between two starts of a role that keeps dying

_CHILD_VARIABLE = "BOREAL_SUPERVISED"

logger = logging.getLogger(__name__)


@dataclass
class _Child:
    arguments: tuple[str, ...]
    process: subprocess.Popen[bytes]
    started: float
    early_failures: int = 0  # in a row

    def signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, number)


class Supervisor:
    def __init__(self, **variables: str) -> None:
        self._children: dict[str, _Child] = {}
        self._environment = os.environ | variables | {_CHILD_VARIABLE: "1"}
        if environment.IN_CHECKOUT:
            paths = [str(environment.ASSETS), os.environ.get("PYTHONPATH")]
            self._environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))

    def __enter__(self) -> Self:
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, signal.default_int_handler)
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def start(self, role: str, *options: str) -> None:
        if role not in self._children:
            self._children[role] = self._spawn((role, *options))

    def restart_the_dead(self) -> None:
        for role, child in self._children.items():
            lifetime = time.monotonic() - child.started
            status = child.process.poll()
            if status is None or lifetime < RESTART_SECONDS:
                continue
            logger.warning("The %s process ended with status %s: starting another.", role, status)
            self._end(child)
            self._children[role] = self._spawn(child.arguments)
            if status > 0 and lifetime < 20:
                self._children[role].early_failures = child.early_failures + 1

    def broken_role(self) -> str | None:
        """A role that cannot get going."""
        return next((role for role, c in self._children.items() if c.early_failures >= 3), None)

    def stop(self, grace: float = GRACE_SECONDS) -> None:
        """No role needs the grace to keep its work: all of them survive a kill."""
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, signal.SIG_IGN)
        deadline = time.monotonic() + grace
        for child in self._children.values():
            with suppress(ProcessLookupError):
                child.process.terminate()
        for child in self._children.values():
            with suppress(subprocess.TimeoutExpired):
                child.process.wait(max(deadline - time.monotonic(), 0))
            self._end(child)
        self._children.clear()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def _spawn(self, arguments: tuple[str, ...]) -> _Child:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "portal", *arguments],
            env=self._environment,
            stdin=subprocess.PIPE,  # see die_with_parent
            stdout=subprocess.DEVNULL,  # roles log to standard error
            start_new_session=True,  # so that a role's own children can be ended with it
        )
        return _Child(arguments, process, time.monotonic())

    def _end(self, child: _Child) -> None:
        child.signal(signal.SIGKILL)
        child.process.communicate()


def is_child() -> bool:
    return _CHILD_VARIABLE in os.environ


def die_with_parent() -> None:
    """The parent holds the other end of standard input, which so closes however the parent ends."""
    pipe = os.dup(0)

    def watch() -> None:
        os.read(pipe, 1)
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=watch, name="orphan watch", daemon=True).start()
