"""The files that `ingest` reads and `export` writes: WARC and JSON Lines."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

from portal.extraction.document import Fault, Record
from portal.extraction.inflation import GZIP_MAGIC
from portal.extraction.jsonlines import read_json_lines
from portal.extraction.warc import read_warc, write_warc

__all__ = ["Fault", "Record", "read_archive", "write_warc"]


def read_archive(path: Path | str) -> Iterator[Record | Fault]:
    """Each record of a file, gzipped or not, and a fault for each part that cannot be read."""
    try:
        with Path(path).open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek().startswith(GZIP_MAGIC) else file
            start = stream.peek(64)
            if start.lstrip().startswith(b"WARC/"):
                yield from read_warc(stream)
            else:
                yield from read_json_lines(stream, start)
    except EOFError:
        yield Fault("", "the file is cut short")
    except (zlib.error, gzip.BadGzipFile):
        yield Fault("", "the compressed data is damaged")
    except OSError as error:
        yield Fault("", error.strerror or str(error))
