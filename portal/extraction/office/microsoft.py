"""Reads Word, Excel and PowerPoint files, old and new, with office_oxide."""

import io
import zipfile
from html import escape
from typing import Literal

import office_oxide

from portal.extraction import xml
from portal.extraction.cleaning import one_line
from portal.extraction.document import Document, UnreadableError
from portal.extraction.office.conversion import read_converted
from portal.extraction.office.package import Package

Filetype = Literal["docx", "xlsx", "pptx", "doc", "xls", "ppt"]

_FOLDERS: dict[str, Filetype] = {"word": "docx", "xl": "xlsx", "ppt": "pptx"}
_STREAMS: dict[str, Filetype] = {
    "WordDocument": "doc",
    "PowerPoint Document": "ppt",
    "Workbook": "xls",
    "Book": "xls",
}
_PROPERTIES = ("title", "subject", "description", "language")


def filetype_of(package: Package) -> Filetype | None:
    if "[Content_Types].xml" not in package.names:
        return None
    folders = (name.partition("/")[0] for name in package.names)
    return next((_FOLDERS[folder] for folder in folders if folder in _FOLDERS), None)


def read_open_xml(url: str, package: Package, filetype: Filetype) -> Document:
    # The library gets the text parts alone, already unpacked within our limit.
    unpacked = io.BytesIO()
    with zipfile.ZipFile(unpacked, "w") as archive:
        for name in package.names:
            if name.endswith((".xml", ".rels")):
                archive.writestr(name, package.read(name))
    try:
        markup = _as_html(office_oxide.Document.from_bytes(unpacked.getvalue(), filetype))
    except office_oxide.OfficeOxideError as error:
        raise _refusal(error, filetype) from None
    properties = xml.first_values(package.text("docProps/core.xml"))
    return read_converted(url, filetype, markup, properties)


def read_compound(url: str, body: bytes) -> Document:
    """Reads the binary formats of Office 97 to 2003."""
    if _has_stream(body, "EncryptedPackage"):  # how a newer file with a password is wrapped
        raise UnreadableError("encrypted")
    refusal = UnreadableError("unsupported", "application/x-ole-storage")
    # An embedded object brings streams of its own, so several may be there.
    for filetype in (kind for stream, kind in _STREAMS.items() if _has_stream(body, stream)):
        try:
            file = office_oxide.Document.from_bytes(body, filetype)
            markup, metadata = _as_html(file), file.to_ir()["metadata"]
        except office_oxide.OfficeOxideError as error:
            refusal = refusal if refusal.cause == "encrypted" else _refusal(error, filetype)
            continue
        properties = {name: metadata.get(name) or "" for name in _PROPERTIES}
        properties["keywords"] = " ".join(metadata.get("keywords", ()))
        return read_converted(url, filetype, markup, properties)
    raise refusal


def _as_html(file: office_oxide.Document) -> str:
    if file.format not in ("xls", "xlsx"):
        return file.to_html()
    # The library's own HTML stops at a sheet's 10,000th row.
    return "<br>".join(escape(one_line(row)) for row in file.plain_text().splitlines())


def _has_stream(body: bytes, name: str) -> bool:
    return f"{name}\0".encode("utf-16-le") in body


def _refusal(error: Exception, filetype: str) -> UnreadableError:
    is_encrypted = "encrypted" in str(error).lower()
    return UnreadableError("encrypted") if is_encrypted else UnreadableError("damaged", filetype)
