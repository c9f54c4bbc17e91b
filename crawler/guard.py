"""The address guard, at the point where Scrapy connects.

The handler looks the host up and checks the answer. Twisted's resolver is replaced by one that
only repeats what the handler approved, so no second lookup can lead anywhere else.
"""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self

from kombu.utils.functional import LRUCache
from scrapy import Request
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response
from twisted.internet._resolver import HostResolution
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IHostnameResolver
from zope.interface import implementer

from portal.net import guard
from portal.net.urls import host_of

ANSWER_SECONDS = 60
_HOSTS_KEPT = 10_000

_approved: LRUCache = LRUCache(_HOSTS_KEPT)  # addresses by host


@implementer(IHostnameResolver)
class PinnedResolver:
    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor

    @classmethod
    def from_crawler(cls, crawler: Crawler, reactor: Any) -> Self:
        return cls(reactor)

    def install_on_reactor(self) -> None:
        self._reactor.installNameResolver(self)

    def resolveHostName(self, receiver: Any, host: str, **options: Any) -> HostResolution:  # noqa: N802
        resolution = HostResolution(host)
        receiver.resolutionBegan(resolution)
        for address in _approved.get(host.strip("[]"), ()):
            kind = IPv4Address if address.version == 4 else IPv6Address
            receiver.addressResolved(kind("TCP", str(address), options["portNumber"]))
        receiver.resolutionComplete()
        return resolution


class GuardedDownloadHandler(HTTP11DownloadHandler):
    """A request may reach public addresses, and the networks in its `allowed_networks` meta key."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._answers = LRUCache(_HOSTS_KEPT)
        self._lookups = ThreadPoolExecutor(64, "dns")  # many, so that dead names hold up no other

    async def download_request(self, request: Request) -> Response:
        from twisted.internet import reactor

        if not isinstance(reactor.nameResolver, PinnedResolver):
            raise RuntimeError("The address guard is not installed: use crawler.process.")
        host = host_of(request.url).strip("[]")
        addresses = await self._resolve(host)
        _approved[host] = guard.permitted(addresses, request.meta["allowed_networks"])
        return await super().download_request(request)

    async def _resolve(self, host: str) -> list[guard.Address]:
        expires, addresses = self._answers.get(host, (0.0, []))
        if expires < time.monotonic():
            loop = asyncio.get_running_loop()
            addresses = await loop.run_in_executor(self._lookups, guard.resolve, host)
            self._answers[host] = (time.monotonic() + ANSWER_SECONDS, addresses)
        return addresses
