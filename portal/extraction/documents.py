"""From a response to a document, whatever its format."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from portal.extraction import directives, encoding, limits, links, media, plain, titles
from portal.extraction.cleaning import phrase
from portal.extraction.document import Document, UnreadableError
from portal.extraction.html import read_html
from portal.extraction.inflation import inflate
from portal.extraction.isolation import isolated
from portal.extraction.media import has_unreadable_extension, is_readable_type
from portal.extraction.references import References
from portal.text import languages

__all__ = [
    "CONTENT_HEADERS",
    "Draft",
    "draft_of",
    "extract",
    "has_unreadable_extension",
    "is_readable_type",
]

CONTENT_HEADERS = ("content-type", "content-language", "x-robots-tag")  # all that a draft reads


class Draft(NamedTuple):
    """A document whose references are not yet resolved."""

    document: Document
    references: References | None = None  # only HTML keeps them apart

    def holds_at(self, url: str, stylesheets: Mapping[str, str]) -> bool:
        """Whether the same body and headers would give this draft at another address too."""
        return self.references is not None and self.references.hold_at(url, stylesheets)

    def at(self, url: str, headers: Mapping[str, str]) -> Document:
        document, references = self
        if references:
            document = references.resolved(document, url)
        if "link" in headers and document.canonical is None:
            document.canonical = links.canonical_in_header(headers["link"], url)
        return document


def extract(
    url: str,
    body: bytes,
    headers: Mapping[str, str],
    stylesheets: Mapping[str, str] = MappingProxyType({}),
) -> Document:
    """Read a response, or raise UnreadableError; its cause is `listing` for a sitemap or feed.

    Header names are in lower case, and repeated values joined by a line feed. `stylesheets` has
    the CSS of linked sheets by their URL, to find hidden text with.
    """
    return draft_of(url, body, headers, stylesheets).at(url, headers)


def draft_of(
    url: str, body: bytes, headers: Mapping[str, str], stylesheets: Mapping[str, str]
) -> Draft:
    content_type, language, robots = (headers.get(name, "") for name in CONTENT_HEADERS)
    draft = _read(url, body, content_type, stylesheets)
    document = draft.document
    document.title = phrase(document.title, limits.MAX_TITLE_LENGTH)
    document.description = phrase(document.description, limits.MAX_DESCRIPTION_LENGTH)
    document.keywords = phrase(document.keywords, limits.MAX_DESCRIPTION_LENGTH)
    declared = document.language or language
    document.language = languages.identify(f"{document.title}\n{document.text}", declared)
    document.directives |= directives.from_header(robots)
    return draft


def _read(url: str, body: bytes, content_type: str, stylesheets: Mapping[str, str]) -> Draft:
    if content_type == media.GIVEN_TEXT:
        return Draft(plain.read_given(body))
    kind = media.kind_of(body, content_type)
    if kind == "gzip":
        body = inflate(body, "gzip", limits.MAX_SITEMAP_BYTES)
        kind = media.kind_of(body, content_type)
    if kind == "listing":
        raise UnreadableError("listing")
    if len(body) > limits.MAX_BODY_BYTES:
        raise UnreadableError("too_large")
    if kind in ("html", "xhtml"):
        markup = encoding.decode(body, content_type)
        return Draft(*read_html(url, markup, stylesheets, is_xml=kind == "xhtml"))
    document = _read_file(url, body, content_type, kind)
    document.title = titles.title_of_file(document)
    return Draft(document)


def _read_file(url: str, body: bytes, content_type: str, kind: str) -> Document:
    if kind == "text":
        return plain.read_text(encoding.decode(body, content_type))
    # These readers are slow to import, and many crawls never need them. They run apart because a
    # small file can make their native libraries ask for any amount of memory.
    if kind == "pdf":
        from portal.extraction.pdf import read_pdf

        return isolated(read_pdf, url, body)
    if kind == "zip":
        from portal.extraction.office.formats import read_zipped

        return isolated(read_zipped, url, body)
    if kind == "compound":
        from portal.extraction.office.microsoft import read_compound

        return isolated(read_compound, url, body)
    raise UnreadableError("unsupported", phrase(media.media_type(content_type), 100))
