"""The words that a query asks for."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from portal.search import syntax
from portal.text import tokens

_APOSTROPHE = "['’‘ʼ´`]"
# Grammar that is written as part of a word: l'élève, Ada's, existe-t-il.
_CLITICS = re.compile(
    rf"^\W*(?:[cdjlmnst]|\w{{0,5}}qu|[dn][ae]ll|[as]u?ll){_APOSTROPHE}(?=\w)"
    rf"|(?<=\w)(?:{_APOSTROPHE}s|(?:-t)?(?<=[td])-(?:ils?|elles?)|-t-on|(?<=peut|doit)-on)\W*$",
    re.IGNORECASE,
)
_UNSPACED_RUN = re.compile(f"({tokens.UNSPACED.pattern}+)")

_ADDRESS = re.compile(r"https?://.+|[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:/.*)?", re.IGNORECASE)


class Unit(NamedTuple):
    """What a page has or lacks as a whole: one token, or several in a row as in `pg_dump`."""

    typed: str
    tokens: tuple[str, ...]

    @property
    def may_be_address(self) -> bool:
        return _ADDRESS.fullmatch(self.typed) is not None


def bare_tokens(word: str) -> list[str]:
    return tokens.words(_CLITICS.sub("", word))


def units_of(word: str) -> list[Unit]:
    """Nothing tells where Chinese or Japanese words end, so each pair of characters is a unit."""
    units = []
    for place, piece in enumerate(_UNSPACED_RUN.split(word)):
        found = tuple(bare_tokens(piece))
        if place % 2 and len(found) > 2:
            units += [Unit("".join(pair), pair) for pair in pairwise(found)]
        elif found:
            units.append(Unit(piece.strip(",.;:!?¿¡…"), found))
    return units


def as_typed(units: Iterable[Unit]) -> list[str]:
    """The units in words, with pairs of characters that overlap put together again."""
    words: list[str] = []
    joint = None
    for unit in units:
        is_pair = len(unit.tokens) == 2 and tokens.UNSPACED.match(unit.tokens[0])
        if is_pair and unit.tokens[0] == joint:
            words[-1] += unit.tokens[1]
        else:
            words.append(unit.typed)
        joint = unit.tokens[1] if is_pair else None
    return words


def runs_of(node: syntax.Node, *, excluded_too: bool = False) -> Iterator[list[str]]:
    """The tokens that were typed in a row, for each such row."""
    match node:
        case syntax.Word(text) | syntax.Phrase(text) | syntax.Prefix(text):
            yield tokens.words(text)
        case syntax.Near(words):
            yield tokens.words(" ".join(words))
        case syntax.And(parts):
            yield tokens.words(" ".join(p.text for p in parts if isinstance(p, syntax.Word)))
            for part in parts:
                if not isinstance(part, syntax.Word):
                    yield from runs_of(part, excluded_too=excluded_too)
        case syntax.Or(parts):
            for part in parts:
                yield from runs_of(part, excluded_too=excluded_too)
        case syntax.Within(_, part):
            yield from runs_of(part, excluded_too=excluded_too)
        case syntax.Not(part) if excluded_too:
            yield from runs_of(part, excluded_too=True)


def prefixes_of(node: syntax.Node) -> Iterator[str]:
    match node:
        case syntax.Prefix(text):
            yield from tokens.words(text)[-1:]
        case syntax.And(parts) | syntax.Or(parts):
            for part in parts:
                yield from prefixes_of(part)
        case syntax.Within(_, part):
            yield from prefixes_of(part)
