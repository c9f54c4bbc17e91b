"""The last step for every format: from its HTML to a document."""

from collections.abc import Mapping

from portal.extraction import html, limits
from portal.extraction.document import Document, UnreadableError
from portal.extraction.links import Resolver
from portal.extraction.outline import outline_of


def read_converted(url: str, filetype: str, markup: str, properties: Mapping[str, str]) -> Document:
    """All of a file's text is main text. `properties` go by their Dublin Core names."""
    if len(markup) > limits.MAX_UNPACKED_BYTES:
        raise UnreadableError("too_large")
    outline = outline_of(html.parse(markup, is_xml=True)[1])
    document = html.document_of(filetype, outline)
    document.title = properties.get("title", "")
    document.description = properties.get("description") or properties.get("subject", "")
    document.keywords = properties.get("keywords") or properties.get("keyword", "")
    document.language = properties.get("language", "")
    # A relative link leads to another part of the file, or to its author's disk.
    document.links = Resolver(url).links(anchor for anchor in outline.anchors if "://" in anchor[0])
    return document
