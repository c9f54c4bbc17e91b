"""Keeps a document that hangs or kills a parser from taking others with it."""

import faulthandler
import os
import pickle
import resource
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from portal.extraction import limits
from portal.extraction.document import UnreadableError

Result = TypeVar("Result")

GRACE_SECONDS = 2.0  # lets an isolated call inside the watchdog's block run out of time first
STANDARD_ERROR = 2  # Celery replaces sys.stderr with an object that has no descriptor


@contextmanager
def watchdog() -> Iterator[None]:
    """Ends this process, with a traceback, if the block outlasts the time limit.

    The timer is a native thread, so it also fires during a call that never returns to Python.
    A process has one such timer: blocks do not nest.
    """
    faulthandler.dump_traceback_later(
        limits.MAX_SECONDS + GRACE_SECONDS, exit=True, file=STANDARD_ERROR
    )
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


def isolated(function: Callable[..., Result], *args: Any) -> Result:
    """Call a function in a child process, and return or raise what it does.

    It forks by itself because multiprocessing allows a pool's workers no children.
    """
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        _answer(writing, function, args)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        answer = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status != 0:
        raise UnreadableError("too_slow" if status == -signal.SIGALRM else "crashed")
    result, error = pickle.loads(answer)
    if error is not None:
        raise error
    return result


def _answer(pipe: int, function: Callable[..., Any], args: tuple[Any, ...]) -> NoReturn:
    status = 1
    try:
        # The kernel ends the child on time, in native code too, and even if its parent is gone.
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, limits.MAX_SECONDS)
        _limit_memory()
        answer: tuple[Any, UnreadableError | None]
        try:
            answer = function(*args), None
        except UnreadableError as error:
            answer = None, error
        except MemoryError:
            answer = None, UnreadableError("too_large")
        except Exception as error:
            answer = None, UnreadableError("crashed", type(error).__name__)
        with os.fdopen(pipe, "wb") as output:
            pickle.dump(answer, output)
        status = 0
    finally:
        os._exit(status)  # the parent's clean-up would close connections that it still uses


def _limit_memory() -> None:
    # Only Linux tells the size and holds a process to it; a lower limit may be in force already.
    with suppress(OSError, ValueError):
        size = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (size + limits.MAX_MEMORY_BYTES,) * 2)
