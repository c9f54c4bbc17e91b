"""Rate limits that hold across web processes and never wait for the main database.

A window opens at a key's first use and admits `limit` uses until it ends. Windows are kept in
Redis where there is one, and otherwise in a small SQLite file of their own.
"""

import hmac
import logging
import math
import os
import sqlite3
import threading
import time
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv6Address, IPv6Network, ip_address
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from filelock import FileLock

from portal.net.guard import Address

logger = logging.getLogger(__name__)

FILE_NAME = "rate-limits.sqlite3"
REDIS_TIMEOUT = 0.25  # seconds, after which this machine's own file decides

_TAKE = """
    INSERT INTO windows VALUES (:key, :cost, :now + :seconds) ON CONFLICT DO UPDATE SET
        used = iif(ends <= :now, :cost, used + :cost),
        ends = iif(ends <= :now, :now + :seconds, ends)
    WHERE ends <= :now OR used + :cost <= :limit
"""
_TAKE_IN_REDIS = """
    local cost, limit, milliseconds = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]
    redis.call('SET', KEYS[1], 0, 'PX', milliseconds, 'NX')
    if tonumber(redis.call('GET', KEYS[1])) + cost > limit then
        return math.max(1, redis.call('PTTL', KEYS[1]))
    end
    redis.call('INCRBY', KEYS[1], cost)
    return 0
"""


@dataclass(frozen=True, slots=True)
class Verdict:
    """True when the action is allowed."""

    wait: int = 0  # whole seconds until it is worth trying again

    def __bool__(self) -> bool:
        return self.wait == 0


def allow(name: str, key: object, limit: int, seconds: float, cost: int = 1) -> Verdict:
    """Take `cost` of the `limit` uses of `name` that `key` has in `seconds`, or take nothing."""
    if not settings.RATE_LIMITS:
        return Verdict()
    if cost > limit:
        return Verdict(math.ceil(seconds))
    subject = f"{name}\n{key}".encode(errors="surrogatepass")
    hashed = hmac.digest(settings.SECRET_KEY.encode(), subject, "sha256")[:16]
    take = _take_in_redis if settings.REDIS_URL else _take_in_file
    return Verdict(math.ceil(take(hashed, limit, seconds, cost)))


def forget_ended() -> None:
    """Delete the file's windows that have ended. Redis lets its own expire."""
    _file.connection().execute("DELETE FROM windows WHERE ends <= ?", [time.time()])


def visitor_address(request: HttpRequest) -> str:
    """Who is asking: an IPv4 address, or an IPv6 /64, which is what one subscriber gets.

    Each proxy appends the address that it heard from, so X-Forwarded-For is read from the right
    and only while the one who wrote it is trusted. What stands further left anyone can forge.
    """
    address = _address(request.META.get("REMOTE_ADDR", ""))
    hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    while address and hops and any(address in proxies for proxies in settings.TRUSTED_PROXIES):
        previous = _address(hops.pop())
        if previous is None:
            break
        address = previous
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address or "unknown")


def _address(text: str) -> Address | None:
    text = text.strip()
    if text.startswith("["):  # some proxies add the port
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


class _File(threading.local):
    """Each thread's connection, opened again after a fork."""

    opened_for: tuple[Path, int] | None = None

    def connection(self) -> sqlite3.Connection:
        if self.opened_for != (settings.DATA_DIR, os.getpid()):
            path = settings.DATA_DIR / FILE_NAME
            # SQLite does not wait for its lock when two processes switch a new file to WAL.
            with FileLock(f"{path}.lock"):
                self.opened = sqlite3.connect(path, isolation_level=None)
                self.opened.executescript("""
                    PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON;
                    CREATE TABLE IF NOT EXISTS windows (key PRIMARY KEY, used, ends) WITHOUT ROWID
                """)
            self.opened_for = (settings.DATA_DIR, os.getpid())
        return self.opened


_file = _File()


def _take_in_file(key: bytes, limit: int, seconds: float, cost: int) -> float:
    now = time.time()
    values = {"key": key, "limit": limit, "seconds": seconds, "cost": cost, "now": now}
    try:
        database = _file.connection()
        if database.execute(_TAKE, values).rowcount:
            return 0
        ends = database.execute("SELECT max(ends) FROM windows WHERE key = ?", [key]).fetchone()[0]
    except (sqlite3.OperationalError, OSError) as error:  # a full disk must not stop searches
        logger.error("Rate limits cannot be counted: %s", error)
        return 0
    return max(1, (ends or now) - now)


@cache
def _redis_script(url: str) -> Any:
    from redis import Redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    client = Redis.from_url(
        url,
        socket_timeout=REDIS_TIMEOUT,
        socket_connect_timeout=REDIS_TIMEOUT,
        retry=Retry(NoBackoff(), 1),
    )
    return client.register_script(_TAKE_IN_REDIS)


def _take_in_redis(key: bytes, limit: int, seconds: float, cost: int) -> float:
    from redis import RedisError

    take = _redis_script(settings.REDIS_URL)
    try:
        return take([f"boreal:rate:{key.hex()}"], [cost, limit, math.ceil(seconds * 1000)]) / 1000
    except RedisError as error:
        logger.warning("Redis does not answer, so this machine counts rates alone: %s", error)
        return _take_in_file(key, limit, seconds, cost)
