"""Reads JSON Lines of `url`, `title` and `text`."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any

from portal.extraction import limits, media, plain
from portal.extraction.document import Fault, Record
from portal.net import urls

OPENING_LINES = 20  # a file with no object in this many first lines is something else

_NEITHER = "neither WARC nor JSON Lines (one object with url, title and text on each line)"
_OBJECT = re.compile(r"""\{\s*["'}]""")
_ARRAY = re.compile(r"\[\s*(?:\{|$)")
_UNDECODED = re.compile("[\udc80-\udcff]")
_DECODER = json.JSONDecoder(
    strict=False, parse_int=str, parse_float=str, parse_constant=lambda _: None
)


def read_json_lines(stream: Any, start: bytes) -> Iterator[Record | Fault]:
    """`start` is the stream's first bytes, which tell JSON's encodings apart."""
    text = io.TextIOWrapper(stream, json.detect_encoding(start), errors="surrogateescape")
    held: list[Fault] | None = []  # faults wait until a line shows that this is JSON Lines at all
    try:
        for number, line in _lines(text):
            if held == [] and _ARRAY.match(line):
                yield Fault("", "a JSON array, not JSON Lines: `jq -c '.[]'` converts it")
                return
            item = _read_line(number, line)
            if held is not None and isinstance(item, Fault) and not _OBJECT.match(line):
                held.append(item)
                if len(held) == OPENING_LINES:
                    break
                continue
            yield from held or ()
            held = None
            yield item
    except UnicodeError:
        yield Fault("", f"the file is not valid {text.encoding}")
        return
    if held is not None:
        yield Fault("", _NEITHER if held else "the file is empty")


def _lines(text: io.TextIOWrapper) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. Of one that is too long, only enough to tell so."""
    number = 0
    while line := text.readline(limits.MAX_BODY_BYTES + 1):
        number += 1
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(limits.MIB)
        if len(line) <= limits.MAX_BODY_BYTES:
            line = line.strip("\ufeff\x1a \t\n")  # joined files have a BOM in the middle
        if line:
            yield number, line


def _read_line(number: int, line: str) -> Record | Fault:
    try:
        return _record(_fields(line))
    except ValueError as error:
        return Fault(f"line {number}", str(error))


def _fields(line: str) -> dict[str, Any]:
    if len(line) > limits.MAX_BODY_BYTES:
        raise ValueError(f"longer than {limits.MAX_BODY_BYTES // limits.MIB} MiB")
    if not line.isascii() and _UNDECODED.search(line):
        raise ValueError("not UTF-8: save the file in that encoding")
    try:
        fields = _DECODER.decode(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"not valid JSON at column {error.colno}: {error.msg}") from None
    except RecursionError:
        raise ValueError("nested too deeply") from None
    if not isinstance(fields, dict):
        raise ValueError("not a JSON object")
    return {name.strip().lower(): value for name, value in fields.items()}


def _record(fields: dict[str, Any]) -> Record:
    address, title, text = (_string(fields, name) for name in ("url", "title", "text"))
    if not address.strip():
        raise ValueError("no url")
    url = urls.normalise(address.strip())
    if url is None:
        raise ValueError(f"the url {address[:100]!r} is not a full http or https address")
    if not title.strip() and not text.strip():
        raise ValueError("neither title nor text")
    return Record(url, None, 200, {"content-type": media.GIVEN_TEXT}, plain.pack_given(title, text))


def _string(fields: dict[str, Any], name: str) -> str:
    value = fields.get(name)
    if value is not None and not isinstance(value, str):
        raise ValueError(f"{name} is not a string")
    return value or ""
