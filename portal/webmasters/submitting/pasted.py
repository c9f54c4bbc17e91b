"""Finding the addresses in a list as people paste it. Plain functions."""

import re
from collections.abc import Iterator
from xml.sax.saxutils import unescape

_LOCATION = re.compile(r"<loc>\s*+(?:<!\[CDATA\[([^<>]*)]]>|([^<]*))", re.IGNORECASE)
_ENTITIES = {"&apos;": "'", "&quot;": '"', "&#38;": "&", "&#038;": "&"}
_INVISIBLE = re.compile("[\0\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_BULLET = re.compile(r"\s*(?:[-*+•◦▪‣·–—>]+|\d{1,4}[.)](?=\s|https?:))\s*")
_START = r"'?(?:[a-z]{2,12}://|www\.|[\w-]++(?:\.[\w-]++)++(?<=[a-z]{2})(?::\d+)?/)"
# What stands between cells, or around one: none of it is left bare in an address.
_BETWEEN_CELLS = re.compile(
    rf"""[\t"“”«»<>`] | ]\( | [,;:]\s | \s[-–—|(\#] | \s\s | '[,;]
    # An address may hold a comma, so one parts cells only before another address or a date.
    | [,;|] (?= {_START} | \d{{4}}-\d\d-\d\d (?![-\w/.]) )""",
    re.IGNORECASE | re.VERBOSE,
)
_AFTER_HOST = re.compile(r"[^/?#,;]*+(?://[^/?#,;]*+)?[,;]")
_CLEAR_START = re.compile(_START, re.IGNORECASE)
_ADDRESS = re.compile(
    r"[a-z]{2,12}:\S|[\w-]++(?:\.[\w-]++)*\.[^\W\d][\w-]++(?![\w@])|\d+(?:\.\d+){3}|\[[\da-f:.]+]"
    r"|[^\W\d][\w-]*+:\d|\S+@",
    re.IGNORECASE,
)
_INTRANET_PATH = re.compile(r"[^\W\d][\w-]*+/\S*")  # only alone on its line: `n/a` is one too
_COLUMN_TITLES = re.compile(r'"?[\w ]++"?([,;])"?\w[\w ,;"]*')


def entries(text: str) -> Iterator[str]:
    """Each address as it was typed. A line with nothing like one comes whole, to be answered."""
    text = _INVISIBLE.sub("", text)
    if _LOCATION.search(text):
        for location in _LOCATION.finditer(text):
            yield (location[1] or unescape(location[2] or "", _ENTITIES)).strip()
        return
    delimiter = ""
    for line in text.splitlines():
        if titles := _COLUMN_TITLES.fullmatch(line):  # a table follows
            delimiter = titles[1]
        elif delimiter:
            line = _with_tabs(line, delimiter)
        if bullet := _BULLET.match(line):
            line = line[bullet.end() :]
        pieces = (piece for cell in _BETWEEN_CELLS.split(line) for piece in _pieces(cell))
        if addresses := list(filter(_ADDRESS.match, map(_unwrapped, pieces))):
            yield from addresses
        elif any(map(str.isalnum, line)):
            yield line.strip()


def looks_like_address(text: str) -> bool:
    return bool(_ADDRESS.match(text) or _INTRANET_PATH.fullmatch(text))


def _with_tabs(row: str, delimiter: str) -> str:
    parts = row.split('"')  # every other one is inside quotes
    parts[::2] = (part.replace(delimiter, "\t") for part in parts[::2])
    return '"'.join(parts)


def _pieces(cell: str) -> Iterator[str]:
    """A space parts two addresses, unless it is in the name of a file: `/annual report.pdf`."""
    words: list[str] = []
    for word in cell.split():
        in_name = words and "/" in words[0].split("//", 1)[-1] and not words[-1].endswith("/")
        if words and (not in_name or _CLEAR_START.match(word)):
            yield " ".join(words)
            words = []
        start = 0
        while not words and (host := _AFTER_HOST.match(word, start)):  # a.org,b.org
            yield host[0]
            start = host.end()
        words.append(word[start:])
    yield " ".join(words)


def _unwrapped(piece: str) -> str:
    piece = piece.strip(" ,;'‘’").lstrip("(").removesuffix("." if piece[-2:] != ".." else "")
    if piece.count("[") > piece.count("]"):
        piece = piece.removeprefix("[")
    for opening, closing in "[]", "()":
        if piece.count(closing) > piece.count(opening):
            piece = piece.removesuffix(closing)
    return piece.strip("'")
