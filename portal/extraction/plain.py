"""Reads plain text, and the titles and texts that were given to `ingest` as they are."""

import orjson

from portal.extraction.cleaning import join_lines, one_line, without_controls
from portal.extraction.document import Document, UnreadableError


def read_text(text: str) -> Document:
    return Document("txt", text=join_lines(text.splitlines()))


def pack_given(title: str, text: str) -> bytes:
    return orjson.dumps([without_controls(title), without_controls(text)])


def read_given(body: bytes) -> Document:
    try:
        title, text = orjson.loads(body)
        return Document("txt", title=one_line(title), text=without_controls(text))
    except (ValueError, TypeError, AttributeError):
        raise UnreadableError("damaged") from None
