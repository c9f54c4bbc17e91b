"""Decompression that stops at a limit."""

import gzip
import io
import zlib
from collections.abc import Callable
from contextlib import suppress

import brotli
import zstandard

from portal.extraction.document import UnreadableError

GZIP_MAGIC = b"\x1f\x8b"

_PIECE_BYTES = 1 << 16


def inflate(body: bytes, coding: str, limit: int) -> bytes:
    """Undo one HTTP content coding. A stream that was cut short gives what it holds."""
    if coding not in _DECODERS:
        return body  # servers also write "identity", "none" or a charset there
    try:
        inflated = _DECODERS[coding](body, limit + 1)
    except (zlib.error, brotli.error, zstandard.ZstdError):
        raise UnreadableError("damaged", coding) from None
    if len(inflated) > limit:
        raise UnreadableError("too_large")
    return inflated


def _gzip(body: bytes, size: int) -> bytes:
    inflated = bytearray()
    # BadGzipFile is for what follows the stream, such as a cache's closing comment.
    with gzip.GzipFile(fileobj=io.BytesIO(body)) as stream, suppress(EOFError, gzip.BadGzipFile):
        while len(inflated) < size and (piece := stream.read1(_PIECE_BYTES)):
            inflated += piece
    return bytes(inflated)


def _deflate(body: bytes, size: int) -> bytes:
    # RFC 9110 asks for zlib's wrapper, whose first two bytes are a multiple of 31; IIS omits it.
    is_wrapped = int.from_bytes(body[:2]) % 31 == 0
    return zlib.decompressobj(zlib.MAX_WBITS * (1 if is_wrapped else -1)).decompress(body, size)


def _brotli(body: bytes, size: int) -> bytes:
    return brotli.Decompressor().process(body, output_buffer_limit=size)


def _zstd(body: bytes, size: int) -> bytes:
    return zstandard.ZstdDecompressor().stream_reader(body, read_across_frames=True).read(size)


_DECODERS: dict[str, Callable[[bytes, int], bytes]] = {
    "gzip": _gzip,
    "x-gzip": _gzip,
    "deflate": _deflate,
    "br": _brotli,
    "zstd": _zstd,
}
