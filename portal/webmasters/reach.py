"""What may be reached on a stranger's word, and how many web threads may wait for it."""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from enum import Enum, auto

from django.conf import settings

from portal.frontier.scope import Scopes
from portal.net import fetch, guard
from portal.net.urls import host_of

LOOKUP_SECONDS = 4
# Half of a web process's threads, so that slow servers never keep searches waiting.
_waiting_room = threading.BoundedSemaphore(2)
_PATIENCE = 0.5  # seconds, for a place in it


class Reach(Enum):
    PUBLIC = auto()
    ALLOWED = auto()  # in a network that the operator allows
    PRIVATE = auto()
    NO_SUCH_HOST = auto()


class BusyError(Exception):
    """Too many of this process's threads are waiting for other servers."""

    wait = 5  # seconds


@contextmanager
def waiting_on_others() -> Iterator[None]:
    if not _waiting_room.acquire(timeout=_PATIENCE):
        raise BusyError
    try:
        yield
    finally:
        _waiting_room.release()


def own_origin() -> str:
    """Never from a request: its Host header is the sender's to choose."""
    return settings.PUBLIC_ORIGIN or f"http://127.0.0.1:{settings.PORT}"


def client_for(urls: Collection[str]) -> fetch.Client:
    """A client for these URLs' servers. It needs the database no more, so threads can use it."""
    scopes = Scopes(urls)
    return fetch.Client(fetch.user_agent(own_origin()), lambda url: _networks(scopes, url))


def reach_of(urls: Collection[str]) -> dict[str, Reach]:
    """Looks their hosts up, and connects to none. Raises BusyError."""
    if not urls:
        return {}
    with waiting_on_others():
        addresses = fetch.look_up({host_of(url) for url in urls}, LOOKUP_SECONDS)
    scopes = Scopes(urls)
    return {url: _reach(addresses.get(host_of(url)), _networks(scopes, url)) for url in urls}


def _networks(scopes: Scopes, url: str) -> list[guard.Network]:
    site = scopes.site_of(url)
    return [*settings.ALLOW_NETWORKS, *guard.networks(site.private_addresses if site else [])]


def _reach(addresses: list[guard.Address] | None, allowed: list[guard.Network]) -> Reach:
    if not addresses:
        return Reach.NO_SUCH_HOST
    try:
        usable = guard.permitted(addresses, allowed)
    except guard.PrivateAddressError:
        return Reach.PRIVATE
    # All of them, or anyone could skip approval by adding one allowed address to a public name.
    inside = all(any(address in network for network in allowed) for address in usable)
    return Reach.ALLOWED if inside else Reach.PUBLIC
