"""Talking to a cluster through whichever of its nodes answers."""

import logging
import os
from functools import cache
from typing import Any

import orjson
from opensearchpy import OpenSearch, OpenSearchException, TransportError
from urllib3 import Timeout

from portal.index.engine import EngineUnavailableError

CONNECT_SECONDS = 1
READ_SECONDS = 10  # a node that is silent for longer is passed over
WRITE_SECONDS = 120
CONNECTIONS = 8  # kept open to each node
DEAD_NODE_SECONDS = 15  # before a node that failed is tried again; it doubles each time

# It logs a traceback for every attempt, even if the next node answers.
logging.getLogger("opensearch").setLevel(logging.ERROR)


class RefusedError(EngineUnavailableError):
    """The cluster answered, with an error."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Client:
    """`urls` has commas between the nodes. Each may hold a user and a password."""

    def __init__(self, urls: str) -> None:
        self._urls = urls

    def read(self, method: str, path: str, body: Any = None, **parameters: Any) -> Any:
        return self._request(method, path, body, parameters, READ_SECONDS)

    def write(self, method: str, path: str, body: Any = None, **parameters: Any) -> Any:
        """After a node's failure it is sent to the next, so it must bear being done twice."""
        return self._request(method, path, body, parameters, WRITE_SECONDS)

    def _request(
        self, method: str, path: str, body: Any, parameters: dict[str, Any], seconds: int
    ) -> Any:
        timeout = Timeout(connect=CONNECT_SECONDS, read=seconds)
        transport = _transport(self._urls, os.getpid())
        try:
            return transport.perform_request(method, path, parameters, body, timeout=timeout)
        except OpenSearchException as error:
            if isinstance(error, TransportError) and isinstance(error.status_code, int):
                raise RefusedError(error.status_code, f"OpenSearch: {error}") from error
            raise EngineUnavailableError(f"OpenSearch: {_cause(error)}") from error


def as_lines(*objects: Any) -> bytes:
    """The body of a request that holds several."""
    return b"".join(orjson.dumps(item, option=orjson.OPT_APPEND_NEWLINE) for item in objects)


@cache
def _transport(urls: str, _pid: int) -> Any:
    nodes = [url for url in map(str.strip, urls.split(",")) if url]
    client = OpenSearch(
        nodes,
        max_retries=len(nodes) - 1,
        retry_on_timeout=True,
        dead_timeout=DEAD_NODE_SECONDS,
        pool_maxsize=CONNECTIONS,
    )
    return client.transport


def _cause(error: OpenSearchException) -> object:
    return error.error if isinstance(error, TransportError) else error
