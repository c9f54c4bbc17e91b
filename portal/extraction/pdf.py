"""Reads PDF files with PDFium."""

import ctypes
from collections.abc import Iterator
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from portal.extraction import limits
from portal.extraction.cleaning import join_lines
from portal.extraction.document import Document, UnreadableError
from portal.extraction.links import Resolver

_LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)


def read_pdf(url: str, body: bytes) -> Document:
    try:
        with closing(pypdfium2.PdfDocument(body)) as pdf:
            return _read(url, pdf)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise UnreadableError("encrypted") from None
        raise UnreadableError("damaged", "pdf") from None


def _read(url: str, pdf: pypdfium2.PdfDocument) -> Document:
    texts: list[str] = []
    addresses: list[str] = []
    length = 0
    for page in pdf:
        with closing(page), closing(page.get_textpage()) as text:
            length += text.count_chars()
            if length > limits.MAX_TEXT_LENGTH:
                raise UnreadableError("too_large")
            texts.append(text.get_text_range())
            addresses += _addresses(pdf, page)
    return Document(
        "pdf",
        title=_property(pdf, "Title"),
        description=_property(pdf, "Subject"),
        keywords=_property(pdf, "Keywords"),
        # PDFium marks a word hyphenated at a line's end with U+FFFE, which cleaning takes out.
        text=join_lines("\n".join(texts).splitlines()),
        links=Resolver(url).links((address, "", "") for address in addresses),
    )


def _property(pdf: pypdfium2.PdfDocument, name: str) -> str:
    try:
        return pdf.get_metadata_value(name)
    except UnicodeDecodeError:
        return ""


def _addresses(pdf: pypdfium2.PdfDocument, page: pypdfium2.PdfPage) -> Iterator[str]:
    position, link = ctypes.c_int(0), raw.FPDF_LINK()
    while raw.FPDFLink_Enumerate(page, position, link):
        action = raw.FPDFLink_GetAction(link)
        if action and (size := raw.FPDFAction_GetURIPath(pdf, action, None, 0)):
            address = ctypes.create_string_buffer(size)
            raw.FPDFAction_GetURIPath(pdf, action, address, size)
            yield address.value.decode(errors="replace")
