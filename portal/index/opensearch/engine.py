"""Writing OpenSearch indexes, and switching from one build to the next."""

import secrets
from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from django.conf import settings

from portal.index.engine import EngineUnavailableError, Entry
from portal.index.opensearch.client import Client, as_lines
from portal.index.opensearch.names import Names
from portal.index.opensearch.reader import OpenSearchReader
from portal.index.opensearch.schema import as_document, index_definition

BULK_BYTES = 4_000_000
SHARD_PATIENCE = "20s"  # for a replica to take the place of a lost shard


def from_settings() -> "OpenSearchEngine":
    return OpenSearchEngine(
        Client(settings.OPENSEARCH_URL),
        Names(settings.PREFIX),
        shards=settings.OPENSEARCH_SHARDS,
        replicas=settings.OPENSEARCH_REPLICAS,
    )


class OpenSearchEngine:
    """An `Engine`, and one of `ManyWriters`."""

    def __init__(self, client: Client, names: Names, *, shards: int, replicas: int) -> None:
        self._client = client
        self._names = names
        self._shards = shards
        self._replicas = replicas

    def reader(self) -> OpenSearchReader:
        return OpenSearchReader(self._client, self._names)

    def live_build(self) -> str | None:
        """A cluster that is down raises, and silent shards may be back: neither is `missing`."""
        live = (index for index, aliases in self._indexes().items() if self._names.live in aliases)
        return next(map(self._names.build, live), None)

    def update(self, entries: Iterable[Entry], removed: Collection[int]) -> None:
        removals = (as_lines({"delete": {"_id": str(page_id)}}) for page_id in removed)
        self._write(self._names.live, chain(removals, map(_addition, entries)))
        self._client.write("POST", f"/{self._names.live}/_refresh")

    def replace(self, entries: Iterable[Entry]) -> None:
        build = self.begin_build()
        self.fill(build, entries)
        self.switch_to(build)

    def begin_build(self) -> str:
        self._delete_all_but_the_live_index()
        build = secrets.token_hex(8)
        definition = index_definition(self._shards, self._replicas)
        definition["aliases"] = {self._names.filling(build): {}}
        self._client.write("PUT", f"/{self._names.index(build)}", definition)
        return build

    def fill(self, build: str, entries: Iterable[Entry]) -> None:
        self._write(self._names.filling(build), map(_addition, entries))

    def switch_to(self, build: str) -> None:
        if self.live_build() != build:
            self._make_live(build)
        # Not in the same step: a node drops an index's shards before it follows the alias.
        self._delete_all_but_the_live_index()

    def _make_live(self, build: str) -> None:
        new = self._names.index(build)
        self._client.write("POST", f"/{new}/_refresh")
        if self._client.read("GET", f"/_cluster/health/{new}")["status"] == "red":
            raise EngineUnavailableError("Some shards of the new index do not answer.")
        actions = [
            {"remove": {"index": index, "alias": alias}}
            for index, aliases in self._indexes().items()
            for alias in aliases
        ]
        actions.append({"add": {"index": new, "alias": self._names.live}})
        self._client.write("POST", "/_aliases", {"actions": actions})

    def _delete_all_but_the_live_index(self) -> None:
        for index, aliases in self._indexes().items():
            if not self._names.is_live(aliases):
                self._client.write("DELETE", f"/{index}", ignore_unavailable="true")

    def _indexes(self) -> dict[str, Collection[str]]:
        """This portal's indexes, each with its aliases."""
        found = self._client.read("GET", f"/{self._names.everything}/_alias")
        return {index: about["aliases"] for index, about in found.items()}

    def _write(self, alias: str, operations: Iterable[bytes]) -> None:
        for body in _joined(operations, BULK_BYTES):
            answer = self._client.write(
                "POST",
                f"/{alias}/_bulk",
                body,
                require_alias="true",
                timeout=SHARD_PATIENCE,
                filter_path="errors,items.*.error",
            )
            if answer["errors"]:  # the status is 200 all the same
                [first] = answer["items"][0].values()
                raise EngineUnavailableError(
                    f"OpenSearch refused {len(answer['items'])} pages: {first['error']['reason']}"
                )


def _addition(entry: Entry) -> bytes:
    return as_lines({"index": {"_id": str(entry.page_id)}}, as_document(entry))


def _joined(pieces: Iterable[bytes], size: int) -> Iterator[bytes]:
    gathered = bytearray()
    for piece in pieces:
        gathered += piece
        if len(gathered) >= size:
            yield bytes(gathered)
            gathered.clear()
    if gathered:
        yield bytes(gathered)
