"""One request, with whatever comes of it as a plain answer."""

import logging
import re
import socket
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from OpenSSL import SSL
from scrapy import Request, exceptions
from scrapy.core.engine import ExecutionEngine
from twisted.internet.error import ConnectError

from portal.frontier.models import Site
from portal.frontier.scope import same_server
from portal.net import guard

logger = logging.getLogger(__name__)

# What reading a page, refreshing it or exporting it needs. Cookies in particular are not kept.
_KEPT_HEADERS = (
    *("content-type", "content-language", "content-disposition", "link", "refresh"),
    *("x-robots-tag", "etag", "last-modified", "location", "retry-after"),
)
_NOT_PLAIN = re.compile(rb"[^\n -~]")
_KEPT = {name.encode(): name for name in _KEPT_HEADERS}


@dataclass(slots=True)
class Answer:
    status: int = 0
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""
    latency: float = 0
    problem: str = ""  # a code of portal.frontier.reasons
    detail: str = ""


class Fetcher:
    """Makes requests on behalf of one site."""

    def __init__(self, engine: ExecutionEngine, site: Site) -> None:
        self._engine = engine
        self._site = site
        self._own_networks = [*settings.ALLOW_NETWORKS, *guard.networks(site.private_addresses)]

    async def fetch(self, url: str, headers: Mapping[str, str], **meta: Any) -> Answer:
        at_home = same_server(url, self._site.start_url)
        meta["allowed_networks"] = self._own_networks if at_home else settings.ALLOW_NETWORKS
        meta["verbatim_url"] = True
        try:
            request = Request(url, headers=_as_bytes(headers), meta=meta)
            response = await self._engine.download_async(request)
        except guard.PrivateAddressError as error:
            return Answer(problem="private_address", detail=str(error))
        except Exception as error:
            logger.debug("No answer from %s: %r", url, error)
            return Answer(problem=_problem(error))
        if not 200 <= response.status < 600:
            return Answer(problem="broken_answer")
        answer = Answer(response.status, latency=request.meta.get("download_latency", 0))
        answer.headers = {
            _KEPT[name.lower()]: _as_text(b"\n".join(values))
            for name, values in response.headers.items()
            if name.lower() in _KEPT
        }
        if response.status == 200 and "unreadable" in request.meta:
            answer.problem, answer.detail = "unsupported", answer.headers["content-type"][:100]
        elif response.status < 300:
            answer.body = response.body
        return answer


def _as_text(value: bytes) -> str:
    """Bytes beyond ASCII are escaped as in a URL, which is where servers send them."""
    return _NOT_PLAIN.sub(lambda byte: b"%%%02X" % byte[0][0], value).decode()


def _as_bytes(headers: Mapping[str, str]) -> dict[str, bytes]:
    return {name: value.encode() for name, value in headers.items() if value}


def _problem(error: Exception) -> str:
    match error:
        case exceptions.CannotResolveHostError() | socket.gaierror():
            return "no_such_host"
        case exceptions.DownloadTimeoutError():
            return "timeout"
        case exceptions.DownloadConnectionRefusedError() | ConnectError():
            return "no_connection"
        case exceptions.DownloadCancelledError() | exceptions.IgnoreRequest():
            return "too_large"  # on the wire, or once decompressed
    reasons = getattr(error.__cause__, "reasons", ())
    is_tls = any(isinstance(r.value, SSL.Error) or "Verification" in repr(r) for r in reasons)
    return "certificate" if is_tls else "broken_answer"
