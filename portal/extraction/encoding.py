"""From bytes to text."""

from w3lib.encoding import html_to_unicode


def decode(body: bytes, content_type: str = "", url: str | None = None) -> str:
    """As a browser does: by the BOM, the header, the document's declaration, then the bytes.

    The country domain of `url` settles a close call between encodings.
    """
    return html_to_unicode(content_type, body, url=url)[1]
