"""Which processes are alive, and the leases that they hold.

A process keeps a file locked in the data folder, so its neighbours know the instant it dies.
One on another machine is taken for dead when its heartbeat stops.
"""

import atexit
import fcntl
import logging
import os
import secrets
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from portal.runtime import bulk
from portal.runtime.models import Lease, Process

HEARTBEAT_SECONDS = 5
SILENCE_OF_THE_DEAD = timedelta(seconds=30)

logger = logging.getLogger(__name__)


class _Identity:
    def __init__(self, role: str) -> None:
        self.pid = os.getpid()
        self.role = role
        self.name = f"{socket.gethostname()[:60]}-{self.pid}-{secrets.token_hex(3)}"
        self.started_at = timezone.now()
        file = _lock_file(self.name)
        file.parent.mkdir(exist_ok=True)
        self.lock: IO[str] = file.open("w")
        fcntl.flock(self.lock, fcntl.LOCK_EX)

    def beat(self) -> None:
        fields = ["name", "role", "started_at", "seen_at"]
        row = (self.name, self.role, self.started_at, timezone.now())
        with bulk.writing():
            bulk.insert(Process, fields, [row], key=["name"], replace=["seen_at"])


_me: _Identity | None = None


def join(role: str) -> str:
    """Announce this process for as long as it runs, and return its name."""
    global _me
    _me = _Identity(role)
    _me.beat()
    threading.Thread(target=_keep_beating, name="heartbeat", daemon=True).start()
    atexit.register(_leave, _me.pid)
    reap()
    return _me.name


def current() -> str:
    """This process's name, with a row to hang leases on."""
    global _me
    if _me is None or _me.pid != os.getpid():
        _me = _Identity("command")
    if not Process.objects.filter(name=_me.name).exists():
        _me.beat()
    return _me.name


def reap() -> None:
    """Forget the dead, which frees their leases, hosts and batches."""
    dead = [process.name for process in Process.objects.all() if not is_alive(process)]
    if dead:
        with bulk.writing():
            Process.objects.filter(name__in=dead).delete()
        for name in dead:
            _lock_file(name).unlink(missing_ok=True)


def is_alive(process: Process) -> bool:
    try:
        with _lock_file(process.name).open() as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        return timezone.now() - process.seen_at < SILENCE_OF_THE_DEAD
    return False


def living(role: str) -> list[str]:
    processes = Process.objects.filter(role=role).order_by("name")
    return [process.name for process in processes if is_alive(process)]


@contextmanager
def lease(name: str, *, wait: bool = False) -> Iterator[bool]:
    """Yield whether this process got the lease. With `wait`, it always does in the end."""
    while not (granted := _take(name)) and wait:
        time.sleep(0.05)
    try:
        yield granted
    finally:
        if granted:
            with letting_go(), bulk.writing():
                Lease.objects.filter(name=name, holder=current()).delete()


@contextmanager
def letting_go() -> Iterator[None]:
    """Around giving something back. If the database cannot be told, this process goes on under
    another name, so that the old one is found dead and all that it held is freed.
    """
    global _me
    try:
        yield
    except (Error, OSError):
        if former := _me:
            _me = _Identity(former.role)
            former.lock.close()
        raise


def _take(name: str) -> bool:
    me = current()
    held = Lease.objects.filter(name=name).select_related("holder").first()
    if held and held.holder.name != me and is_alive(held.holder):
        return False
    with bulk.writing():
        if held:
            reap()
        return Lease.objects.get_or_create(name=name, defaults={"holder_id": me})[0].holder_id == me


def _leave(pid: int) -> None:
    """Other machines would otherwise wait for the heartbeat to be missed."""
    if _me and pid == os.getpid():
        with suppress(Error, OSError), bulk.writing():
            Process.objects.filter(name=_me.name).delete()
            _lock_file(_me.name).unlink()
        connection.close()  # the last to do so folds SQLite's log into the database


def _lock_file(name: str) -> Path:
    return settings.DATA_DIR / "processes" / name


def _keep_beating() -> None:
    while _me:
        time.sleep(HEARTBEAT_SECONDS)
        try:
            _me.beat()
        except (Error, OSError) as error:
            logger.warning("Could not record a heartbeat: %s", error)
            connection.close()
