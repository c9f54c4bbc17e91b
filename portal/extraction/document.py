"""What extraction makes of a response."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple


class Link(NamedTuple):
    url: str  # in normal form
    text: str
    endorsed: bool = True  # false for rel=nofollow, ugc and sponsored


class Refresh(NamedTuple):
    url: str
    seconds: float


class HiddenText(NamedTuple):
    """A passage that is in the page and that a visitor cannot see."""

    text: str
    technique: str
    links: tuple[str, ...] = ()
    explained: bool = False  # it claims to be a menu, a dialog, a label or the like


@dataclass(slots=True)
class Document:
    filetype: str  # the usual extension: html, txt, pdf, docx…
    title: str = ""
    description: str = ""
    text: str = ""  # the main text, a line for each block
    margins: str = ""  # all other text: menus, footers, side bars
    headings: list[str] = field(default_factory=list)
    emphasis: list[str] = field(default_factory=list)
    language: str = ""  # ISO 639-1, or empty where it cannot be told
    links: list[Link] = field(default_factory=list)
    canonical: str | None = None
    refresh: Refresh | None = None
    script_redirect: str | None = None  # where a script sends the visitor at once
    feeds: list[str] = field(default_factory=list)
    stylesheets: list[str] = field(default_factory=list)
    directives: frozenset[str] = frozenset()  # of noindex, nofollow, noarchive and nosnippet
    keywords: str = ""
    alt_texts: list[str] = field(default_factory=list)
    hidden: list[HiddenText] = field(default_factory=list)
    needs_javascript: bool = False
    says_not_found: bool = False


class Entry(NamedTuple):
    url: str  # in normal form
    modified: datetime | None = None


@dataclass(slots=True)
class Listing:
    """A sitemap or a feed."""

    pages: list[Entry] = field(default_factory=list)
    sitemaps: list[Entry] = field(default_factory=list)


class Record(NamedTuple):
    """A response in an archive. Its body has no transfer or content coding left."""

    url: str  # in normal form
    fetched_at: datetime | None
    status: int
    headers: dict[str, str]
    body: bytes


class Fault(NamedTuple):
    """A part of an archive that cannot be read."""

    place: str  # "line 3", "record 12", or empty for the whole file
    message: str


class UnreadableError(Exception):
    """The document cannot be read. `cause` is a code, and `detail` a fact such as a media type."""

    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(cause, detail)
        self.cause = cause
        self.detail = detail
