"""Text fit to be stored, indexed and shown."""

import re
from collections.abc import Iterable

# Controls that are not white space, surrogates, and the invisible marks that would split a word.
_UNWANTED = re.compile(
    "[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u2060\ud800-\udfff\ufeff\ufffe\uffff]"
)


def without_controls(text: str) -> str:
    return _UNWANTED.sub("", text)


def one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if line.isprintable() else " ".join(without_controls(line).split())


def phrase(text: str, limit: int) -> str:
    """One line of at most `limit` characters, cut between words where there are any."""
    line = one_line(text)
    if len(line) <= limit:
        return line
    return line[: limit + 1].rpartition(" ")[0] or line[:limit]


def join_lines(lines: Iterable[str]) -> str:
    return "\n".join(filter(None, map(one_line, lines)))
