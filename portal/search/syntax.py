"""A query as its user wrote it. Words are kept as typed: `matching` analyses them."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

NEAR_DISTANCE = 10


@dataclass(frozen=True, slots=True)
class Word:
    """What stands between two spaces: `élève`, `l'œuvre`, `os.path.join`, `東京の天気`."""

    text: str


@dataclass(frozen=True, slots=True)
class Phrase:
    """These very words in this order, stop words included."""

    text: str


@dataclass(frozen=True, slots=True)
class Prefix:
    text: str  # without the star


@dataclass(frozen=True, slots=True)
class Near:
    """Each word within `distance` words of the next, in either order."""

    words: tuple[str, ...]
    distance: int = NEAR_DISTANCE


@dataclass(frozen=True, slots=True)
class And:
    """With no parts, the empty query, which finds nothing."""

    parts: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Or:
    parts: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Not:
    part: "Node"


@dataclass(frozen=True, slots=True)
class Within:
    """`intitle:` and `inurl:`."""

    field: Literal["title", "url"]
    part: "Node"


@dataclass(frozen=True, slots=True)
class Site:
    """As typed: a host with its subdomains, perhaps with a scheme, a port or a path."""

    text: str


@dataclass(frozen=True, slots=True)
class Filetype:
    extension: str


@dataclass(frozen=True, slots=True)
class Language:
    code: str  # ISO 639-1


@dataclass(frozen=True, slots=True)
class Before:
    """Crawled before this day (UTC) began."""

    day: date


@dataclass(frozen=True, slots=True)
class After:
    """Crawled on this day (UTC) or later."""

    day: date


@dataclass(frozen=True, slots=True)
class LinksTo:
    url: str  # as typed


@dataclass(frozen=True, slots=True)
class Related:
    url: str  # as typed


Filter = Site | Filetype | Language | Before | After | LinksTo | Related
Node = Word | Phrase | Prefix | Near | And | Or | Not | Within | Filter
