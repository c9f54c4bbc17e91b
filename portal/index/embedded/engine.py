"""Tantivy indexes on disk: a folder for each build, and a file that names the live one."""

import os
import secrets
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import tantivy

from portal.index import fields
from portal.index.embedded.reader import TantivyReader, reporting_faults
from portal.index.embedded.schema import ID, SCHEMA, as_document
from portal.index.engine import EngineUnavailableError, Entry

WRITER_BYTES = 128_000_000
POINTER = "live"


class TantivyEngine:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @reporting_faults()
    def reader(self) -> TantivyReader:
        live = self._live()
        if live is None:
            return _empty_reader()
        try:
            # Tantivy would notice a commit half a second late, and never after a fork.
            return _reader(live, (live / "meta.json").read_bytes())
        except (OSError, ValueError):
            if self._live() == live:
                raise
            return self.reader()  # a rebuild has just taken its place

    def live_build(self) -> str | None:
        with suppress(EngineUnavailableError), reporting_faults():
            if live := self._live():
                TantivyReader(_open(live).searcher())  # opens each of its files
                return live.name
        return None

    @reporting_faults()
    def update(self, entries: Iterable[Entry], removed: Collection[int]) -> None:
        live = self._live()
        if live is None:
            raise EngineUnavailableError("There is no index to update.")
        _write(_open(live), entries, removed, replacing=True)

    @reporting_faults()
    def replace(self, entries: Iterable[Entry]) -> None:
        build = self._folder / f"{_stamp()}{secrets.token_hex(4)}"
        build.mkdir(parents=True)
        try:
            _write(tantivy.Index(SCHEMA, str(build)), entries, (), replacing=False)
        except BaseException:
            shutil.rmtree(build, ignore_errors=True)
            raise
        with (build / POINTER).open("w") as pointer:
            pointer.write(build.name)
            pointer.flush()
            os.fsync(pointer.fileno())
        (build / POINTER).replace(self._folder / POINTER)
        for other in self._folder.iterdir():
            if other.is_dir() and other != build:
                shutil.rmtree(other, ignore_errors=True)

    def _live(self) -> Path | None:
        try:
            name = (self._folder / POINTER).read_bytes().decode()
        except FileNotFoundError:
            return None
        if not name.startswith(_stamp()):
            raise EngineUnavailableError("The index is of another version, and must be rebuilt.")
        return self._folder / name


def _stamp() -> str:
    return f"v{fields.VERSION}-"


def _open(folder: Path) -> tantivy.Index:
    index = tantivy.Index.open(str(folder))
    index.config_reader("manual")
    return index


@lru_cache(maxsize=1)
def _reader(folder: Path, _commit: bytes) -> TantivyReader:
    return TantivyReader(_open(folder).searcher())


@cache
def _empty_reader() -> TantivyReader:
    return TantivyReader(tantivy.Index(SCHEMA).searcher())


def _write(
    index: tantivy.Index, entries: Iterable[Entry], removed: Collection[int], *, replacing: bool
) -> None:
    # One thread keeps up with the one that makes entries, and leaves fewer segments.
    writer = index.writer(WRITER_BYTES, num_threads=1)
    try:
        for page_id in removed:
            writer.delete_documents_by_term(ID, page_id)
        for entry in entries:
            if replacing:
                writer.delete_documents_by_term(ID, entry.page_id)
            writer.add_document(as_document(entry))
        writer.commit()
    finally:
        writer.wait_merging_threads()  # also frees the lock, and drops what was not committed
