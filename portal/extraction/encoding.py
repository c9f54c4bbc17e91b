"""From bytes to text."""

from w3lib.encoding import html_to_unicode


def decode(body: bytes, content_type: str = "") -> str:
    """As a browser does: by the BOM, the header, the document's declaration, then the bytes."""
    return html_to_unicode(content_type, body)[1]
