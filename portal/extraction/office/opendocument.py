"""Reads OpenDocument texts, spreadsheets, presentations and drawings."""

from collections.abc import Iterator
from html import escape

from portal.extraction import xml
from portal.extraction.document import Document, UnreadableError
from portal.extraction.office.conversion import read_converted
from portal.extraction.office.package import Package

_MEDIA_PREFIX = "application/vnd.oasis.opendocument."
_FILETYPES = {"text": "odt", "spreadsheet": "ods", "presentation": "odp", "graphics": "odg"}
_HTML_TAGS = {"p": "div", "h": "h2", "a": "a"}
_SPACES = ("s", "tab", "line-break")
# Deleted text, embedded data, footnote marks, who wrote a remark, and the descriptions of images.
_SKIPPED = ("tracked-changes", "binary-data", "note-citation", "creator", "title", "desc")
# What stands in for the fields of a header or footer.
_SKIPPED_IN_MASTERS = (*_SKIPPED, "sheet-name", "page-number", "page-count", "date", "time")


def filetype_of(package: Package) -> str | None:
    kind = package.text("mimetype").strip().removeprefix(_MEDIA_PREFIX)
    return _FILETYPES.get(kind.partition("-")[0])  # text-template is read as text


def read_opendocument(url: str, package: Package, filetype: str) -> Document:
    if "encryption-data" in package.text("META-INF/manifest.xml"):
        raise UnreadableError("encrypted")
    if "content.xml" not in package.names:
        raise UnreadableError("damaged", filetype)
    content = "".join(_as_html(package.text("content.xml"), _SKIPPED))
    properties = xml.first_values(package.text("meta.xml"))
    document = read_converted(url, filetype, content, properties)
    # Headers and footers are kept with the page styles.
    masters = "".join(_as_html(package.text("styles.xml"), _SKIPPED_IN_MASTERS))
    lines = read_converted(url, filetype, masters, {}).text.split("\n")
    document.margins = "\n".join(dict.fromkeys(lines))
    return document


def _as_html(markup: str, skipped: tuple[str, ...]) -> Iterator[str]:
    paragraphs = 0  # open ones: text outside any is a setting or a format
    skipping = 0  # the depth inside a skipped element
    for event in xml.events(markup):
        if isinstance(event, str):
            if paragraphs and not skipping:
                yield escape(event, quote=False)
            continue
        step = 1 if isinstance(event, xml.Start) else -1
        if skipping or event.name in skipped:
            skipping += step
        elif event.name in _SPACES:
            yield " "
        elif tag := _HTML_TAGS.get(event.name):
            paragraphs += step * (tag != "a")
            if isinstance(event, xml.Start):
                yield f'<{tag} href="{escape(event.attributes.get("href", ""))}">'
            else:
                yield f"</{tag}>"
