"""XML as a stream of events: forgiving of faults, in bounded memory, and with no entities."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lxml import etree

from portal.extraction import limits
from portal.extraction.document import UnreadableError

CHUNK_BYTES = 1 << 16

# Every ampersand outside CDATA becomes a numeric reference. Sites forget to escape those of their
# URLs, libxml2 drops even `&amp;` once it has met a fault, and no entity is left to expand.
_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#\d+;|#x[\da-fA-F]+;)(?:(amp|lt|gt|quot|apos);)?", re.DOTALL
)
_NUMERIC = {"amp": "&#38;", "lt": "&#60;", "gt": "&#62;", "quot": "&#34;", "apos": "&#39;"}
_FIRST_ELEMENT = re.compile(r"<!--.*?(?:-->|\Z)|(<)[^\W\d]", re.DOTALL)


class Start(NamedTuple):
    name: str  # without namespace or prefix, as are the names of attributes
    attributes: dict[str, str]


class End(NamedTuple):
    name: str


Event = Start | End | str


def events(markup: str) -> Iterator[Event]:
    start = next((found.start() for found in _FIRST_ELEMENT.finditer(markup) if found[1]), None)
    if start is None:
        return
    escaped = _AMPERSAND.sub(_escape, markup[start:]).encode()
    collector = _Collector()
    parser = etree.XMLParser(
        target=collector, encoding="utf-8", recover=True, resolve_entities=False, huge_tree=True
    )
    for offset in range(0, len(escaped), CHUNK_BYTES):
        parser.feed(escaped[offset : offset + CHUNK_BYTES])
        yield from collector.events
        collector.events.clear()
    parser.close()
    yield from collector.events


def first_values(markup: str) -> dict[str, str]:
    """The text of the first element of each name: enough to read a file's properties."""
    values: dict[str, str] = {}
    pieces: list[str] = []
    for event in events(markup):
        if isinstance(event, str):
            pieces.append(event)
            continue
        if isinstance(event, End):
            values.setdefault(event.name, "".join(pieces).strip())
        pieces.clear()
    return values


def _escape(found: re.Match[str]) -> str:
    return found[1] or _NUMERIC[found[2] or "amp"]


def _local(name: str) -> str:
    return name.rpartition("}")[2].rpartition(":")[2]


class _Collector:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self._depth = 0

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        if self._depth > limits.MAX_DEPTH:
            raise UnreadableError("too_deep")
        # Told to leave entities alone, libxml2 keeps an attribute's ampersands escaped.
        values = {_local(key): value.replace("&#38;", "&") for key, value in attributes.items()}
        self.events.append(Start(_local(name), values))

    def end(self, name: str) -> None:
        self._depth -= 1
        self.events.append(End(_local(name)))

    def data(self, text: str) -> None:
        self.events.append(text)

    def close(self) -> None:
        """lxml requires it of a target."""
