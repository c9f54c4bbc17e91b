"""Reads and writes WARC files (ISO 28500)."""

import gzip
import io
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from http.client import responses
from pathlib import Path

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from portal.extraction import limits
from portal.extraction.dates import parse_date
from portal.extraction.document import Fault, Record, UnreadableError
from portal.extraction.inflation import GZIP_MAGIC, inflate
from portal.net import urls

MAX_RECORD_BYTES = limits.MAX_SITEMAP_BYTES

# They describe the body as it was sent, and no longer hold once it is decoded.
_WIRE_HEADERS = ("content-encoding", "transfer-encoding", "content-length")
_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,8})[ \t]*(?:;[^\r\n]*)?\r?\n")
_CONTENT = (WarcRecordType.response, WarcRecordType.resource, WarcRecordType.conversion)
_TOO_LARGE = f"larger than {MAX_RECORD_BYTES // limits.MIB} MiB"


def read_warc(stream: io.BufferedIOBase) -> Iterator[Record | Fault]:
    """The responses for http(s) URLs. Requests, metadata and revisits are passed over."""
    number = 0
    try:
        for number, entry in enumerate(ArchiveIterator(_Unbuffered(stream), parse_http=False), 1):
            if item := _item(entry, f"record {number}"):
                yield item
    except (OSError, ValueError):
        yield Fault(f"after record {number}", "the rest of the file is damaged")


def _item(entry: WarcRecord, place: str) -> Record | Fault | None:
    url = urls.normalise((entry.headers.get("WARC-Target-URI") or "").strip("<> "))
    if not entry.headers.get("Content-Length"):
        return Fault(place, "the record is cut short")
    if entry.record_type not in _CONTENT or url is None:
        is_whole = entry.content_length <= entry.consume()
        return None if is_whole else Fault(place, "the record is cut short")
    try:
        return _record(url, entry)
    except UnreadableError as error:
        reason = _TOO_LARGE if error.cause == "too_large" else f"damaged ({error.detail})"
        return Fault(place, f"{url} is {reason}")


class _Unbuffered:
    """Hands on each piece as it comes: a full read loses what precedes a cut in a gzip file."""

    def __init__(self, stream: io.BufferedIOBase) -> None:
        self.read = stream.read1
        self.tell = stream.tell
        self.seek = stream.seek
        self.close = stream.close


def _record(url: str, entry: WarcRecord) -> Record:
    if entry.content_length > MAX_RECORD_BYTES:
        raise UnreadableError("too_large")
    fetched_at = parse_date(entry.headers.get("WARC-Date") or "")
    status, headers = 200, {"content-type": entry.headers.get("Content-Type") or ""}
    if entry.is_http:
        entry.parse_http(auto_decode="none", quirks_mode=True)
        status, headers = entry.http_headers.status_code or 0, {}
        for name, value in entry.http_headers.items():
            name, value = name.lower(), value.replace("\0", "")
            headers[name] = f"{headers[name]}\n{value}" if name in headers else value
    length = entry.content_length
    body = entry.reader.read()
    if len(body) < length:
        raise UnreadableError("damaged", "cut short")
    if not status:
        raise UnreadableError("damaged", "no HTTP status")
    body = _decoded(body, headers)
    for name in _WIRE_HEADERS:
        headers.pop(name, None)
    return Record(url, fetched_at, status, headers, body)


def _decoded(body: bytes, headers: dict[str, str]) -> bytes:
    """Some archivers store the decoded body under the original headers, so the body decides."""
    if "chunked" in headers.get("transfer-encoding", "").lower() and _CHUNK_SIZE.match(body):
        body = b"".join(_chunks(body))
    for coding in reversed(re.findall(r"[\w-]+", headers.get("content-encoding", "").lower())):
        if body and ("gzip" not in coding or body.startswith(GZIP_MAGIC)):
            body = inflate(body, coding, MAX_RECORD_BYTES)
    return body


def _chunks(body: bytes) -> Iterator[bytes]:
    position = 0
    while (header := _CHUNK_SIZE.match(body, position)) and (size := int(header[1], 16)):
        position = header.end() + size
        yield body[header.end() : position]


def write_warc(path: Path | str, records: Iterable[Record]) -> int:
    """Write the records and return how many. A name that ends in `.gz` has each one gzipped."""
    path = Path(path)
    count = 0
    with path.open("wb") as file:

        def write(entry: WarcRecord) -> None:
            buffer = io.BytesIO()
            entry.write(buffer, checksum_data=True)
            data = buffer.getvalue()
            file.write(gzip.compress(data, compresslevel=6) if path.suffix == ".gz" else data)

        about = "software: Boreal\r\nformat: WARC File Format 1.1\r\n"
        write(_entry(WarcRecordType.warcinfo, None, "application/warc-fields", about.encode()))
        for record in records:
            kind = "application/http; msgtype=response"
            entry = _entry(WarcRecordType.response, record.fetched_at, kind, _http(record))
            entry.headers["WARC-Target-URI"] = record.url
            write(entry)
            count += 1
    return count


def _entry(kind: WarcRecordType, date: datetime | None, media: str, block: bytes) -> WarcRecord:
    entry = WarcRecord()
    entry.init_headers(kind)
    entry.record_date = (date or datetime.now(UTC)).astimezone(UTC)
    entry.headers["Content-Type"] = media
    entry.set_bytes_content(block)
    return entry


def _http(record: Record) -> bytes:
    lines = [f"HTTP/1.1 {record.status} {responses.get(record.status, 'Unknown')}"]
    for name, values in record.headers.items():
        if name not in _WIRE_HEADERS:
            lines += (f"{name.title()}: {value}" for value in values.splitlines())
    lines += (f"Content-Length: {len(record.body)}", "", "")
    return "\r\n".join(lines).encode(errors="replace") + record.body
