"""Reads EPUB books."""

import posixpath
from urllib.parse import unquote

from portal.extraction import xml
from portal.extraction.document import Document, UnreadableError
from portal.extraction.office.conversion import read_converted
from portal.extraction.office.package import Package

CONTAINER = "META-INF/container.xml"


def read_epub(url: str, package: Package) -> Document:
    rootfiles = _elements(package.text(CONTAINER), "rootfile")
    path = rootfiles[0].get("full-path", "") if rootfiles else ""
    description = package.text(path)
    chapters = [name for name in _spine(description, path) if name in package.names]
    if not chapters:
        raise UnreadableError("damaged", "epub")
    # Fonts are listed there too, in books that anyone may read.
    locked = _elements(package.text("META-INF/encryption.xml"), "CipherReference")
    if not {unquote(part.get("URI", "")) for part in locked}.isdisjoint(chapters):
        raise UnreadableError("encrypted")
    markup = "<hr>".join(map(package.text, chapters))
    return read_converted(url, "epub", markup, xml.first_values(description))


def _spine(description: str, path: str) -> list[str]:
    """The names of the chapters, in reading order."""
    folder = posixpath.dirname(path)
    names = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
        for item in _elements(description, "item")
        if not item.get("media-type", "").startswith("image/")
    }
    order = dict.fromkeys(entry.get("idref") for entry in _elements(description, "itemref"))
    return [names[key] for key in order if key in names]


def _elements(markup: str, name: str) -> list[dict[str, str]]:
    starts = (event for event in xml.events(markup) if isinstance(event, xml.Start))
    return [start.attributes for start in starts if start.name == name]
