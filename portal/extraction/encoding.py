"""From bytes to text."""

from w3lib.encoding import html_to_unicode

# No browser reads these, and either would garble ASCII text that happens to look like it.
_NEVER_GUESSED = ("utf-7", "hz")


def decode(body: bytes, content_type: str = "") -> str:
    """As a browser does: by the BOM, the header, the document's declaration, then the bytes."""
    return html_to_unicode(content_type, body, auto_detect_fun=_guess)[1]


def _guess(body: bytes) -> str | None:
    import chardet  # slow to import, and most pages declare their encoding

    return chardet.detect(
        body,
        max_bytes=len(body) + 1,  # the first accent may come late
        prefer_superset=True,
        compat_names=False,
        exclude_encodings=_NEVER_GUESSED,
    )["encoding"]
