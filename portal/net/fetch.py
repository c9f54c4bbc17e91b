"""Fetching one small file behind the address guard, while someone waits for the answer.

It connects to the very address that the guard approved, and knows nothing of proxies or cookies.
"""

import http.client
import socket
import ssl
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlsplit

from portal.net import guard
from portal.net.robots import TOKEN
from portal.net.urls import authority_of, host_of, normalise, path_of
from portal.version import __version__

MAX_REDIRECTS = 5
_REDIRECTS = (301, 302, 303, 307, 308)


class FetchError(Exception):
    """`cause` is private_address, no_such_host, no_connection, timeout, certificate,
    broken_answer, bad_redirect, or elsewhere: a redirect that the caller would not follow."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


class Reply(NamedTuple):
    status: int
    content_type: str
    location: str
    body: bytes


def user_agent(home: str) -> str:
    return f"Mozilla/5.0 (compatible; {TOKEN}/{__version__}; +{home}/bot)"


def look_up(hosts: Collection[str], seconds: float) -> dict[str, list[guard.Address]]:
    """The addresses of those hosts that resolve in time. The system's resolver has no time-out."""
    pool = ThreadPoolExecutor(len(hosts) or 1, "dns")
    lookups = {pool.submit(guard.resolve, host): host for host in hosts}
    pool.shutdown(wait=False)
    done, _late = wait(lookups, seconds)
    return {lookups[lookup]: lookup.result() for lookup in done if not lookup.exception()}


@dataclass(frozen=True)
class Client:
    user_agent: str
    networks_for: Callable[[str], Iterable[guard.Network]]  # the private ones that a URL may reach
    seconds: float = 6  # for a whole `get`, look-ups and redirects included
    max_bytes: int = 1 << 20  # the rest of a body is not read

    def get(self, url: str, may_follow: Callable[[str], bool]) -> Reply:
        """The first answer that is no redirect. URLs are in normal form."""
        deadline = time.monotonic() + self.seconds
        for _ in range(MAX_REDIRECTS + 1):
            reply = self._ask(url, deadline)
            if reply.status not in _REDIRECTS:
                return reply
            target = normalise(reply.location, url)
            if target is None:
                break
            if not may_follow(target):
                raise FetchError("elsewhere")
            url = target
        raise FetchError("bad_redirect")

    def _ask(self, url: str, deadline: float) -> Reply:
        with self._connect(url, deadline) as plain, _cut_off(plain, deadline):
            try:
                return self._exchange(url, plain)
            except ssl.SSLError:
                raise FetchError("certificate") from None
            except (OSError, ValueError, http.client.HTTPException):
                raise FetchError("broken_answer") from None

    def _connect(self, url: str, deadline: float) -> socket.socket:
        host = host_of(url)
        addresses = look_up([host], _left(deadline)).get(host)
        if not addresses:
            raise FetchError("no_such_host")
        try:
            addresses = guard.permitted(addresses, self.networks_for(url))
        except guard.PrivateAddressError:
            raise FetchError("private_address") from None
        port = urlsplit(url).port
        if port is None:
            port = 443 if url.startswith("https") else 80
        for address in addresses:
            with suppress(OSError):
                return socket.create_connection((str(address), port), _left(deadline))
        raise FetchError("no_connection" if time.monotonic() < deadline else "timeout")

    def _exchange(self, url: str, channel: socket.socket) -> Reply:
        host = host_of(url).strip("[]")
        if url.startswith("https"):
            channel = ssl.create_default_context().wrap_socket(channel, server_hostname=host)
        connection = http.client.HTTPConnection(host, 0)
        connection.sock = channel  # so that it opens none of its own
        headers = {"Host": authority_of(url), "User-Agent": self.user_agent, "Connection": "close"}
        with channel:
            connection.request("GET", path_of(url), headers=headers)
            with connection.getresponse() as response:
                body = response.read(self.max_bytes) if response.status == 200 else b""
                content_type = response.headers.get("Content-Type", "")
                location = response.headers.get("Location", "")
                return Reply(response.status, content_type, location, body)


def _left(deadline: float) -> float:
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        raise FetchError("timeout")
    return seconds


@contextmanager
def _cut_off(channel: socket.socket, deadline: float) -> Iterator[None]:
    """A socket's time-out is for each read, which a server that drips bytes never reaches."""

    def cut() -> None:
        with suppress(OSError):
            twin.shutdown(socket.SHUT_RDWR)

    with channel.dup() as twin:  # TLS takes the original over
        timer = threading.Timer(_left(deadline), cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            _left(deadline)  # whatever came of an answer that was cut off, it was too late
