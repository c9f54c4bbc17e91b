"""From a response to a document, whatever its format."""

from collections.abc import Mapping
from types import MappingProxyType

from portal.extraction import directives, encoding, limits, links, media, plain, titles
from portal.extraction.cleaning import phrase
from portal.extraction.document import Document, UnreadableError
from portal.extraction.html import read_html
from portal.extraction.inflation import inflate
from portal.extraction.isolation import isolated
from portal.extraction.media import has_unreadable_extension, is_readable_type
from portal.text import languages

__all__ = ["extract", "has_unreadable_extension", "is_readable_type"]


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
    document = _read(url, body, headers.get("content-type", ""), stylesheets)
    document.title = phrase(document.title, limits.MAX_TITLE_LENGTH)
    document.description = phrase(document.description, limits.MAX_DESCRIPTION_LENGTH)
    document.keywords = phrase(document.keywords, limits.MAX_DESCRIPTION_LENGTH)
    declared = document.language or headers.get("content-language", "")
    document.language = languages.identify(f"{document.title}\n{document.text}", declared)
    if "x-robots-tag" in headers:
        document.directives |= directives.from_header(headers["x-robots-tag"])
    if "link" in headers and document.canonical is None:
        document.canonical = links.canonical_in_header(headers["link"], url)
    return document


def _read(url: str, body: bytes, content_type: str, stylesheets: Mapping[str, str]) -> Document:
    if content_type == media.GIVEN_TEXT:
        return plain.read_given(body)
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
        return read_html(url, markup, stylesheets, is_xml=kind == "xhtml")
    document = _read_file(url, body, content_type, kind)
    document.title = titles.title_of_file(document)
    return document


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
