"""Tells the formats that come in a zip archive apart."""

from portal.extraction.document import Document, UnreadableError
from portal.extraction.office import epub, microsoft, opendocument
from portal.extraction.office.package import Package


def read_zipped(url: str, body: bytes) -> Document:
    package = Package(body)
    if epub.CONTAINER in package.names:
        return epub.read_epub(url, package)
    if filetype := opendocument.filetype_of(package):
        return opendocument.read_opendocument(url, package, filetype)
    if filetype := microsoft.filetype_of(package):
        return microsoft.read_open_xml(url, package, filetype)
    raise UnreadableError("unsupported", "application/zip")
