"""The zip archive that holds an office file or an e-book."""

import io
import zipfile
import zlib

from portal.extraction import encoding, limits
from portal.extraction.document import UnreadableError

_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the two that these formats allow
_ENCRYPTED_FLAG = 1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)


class Package:
    """Unpacks only the parts that are asked for, and no more in all than the limit."""

    def __init__(self, body: bytes) -> None:
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(body))
        except _DAMAGE:
            raise UnreadableError("damaged", "zip") from None
        self.names = dict.fromkeys(self._archive.namelist()).keys()
        if len(self.names) > limits.MAX_PACKAGE_PARTS:
            raise UnreadableError("too_large")
        self._allowance = limits.MAX_UNPACKED_BYTES

    def read(self, name: str) -> bytes:
        """The part's content; nothing if there is no such part."""
        if name not in self.names:
            return b""
        part = self._archive.getinfo(name)
        if part.flag_bits & _ENCRYPTED_FLAG:
            raise UnreadableError("encrypted")
        if part.compress_type not in _METHODS:
            raise UnreadableError("unsupported", "application/zip")
        self._allowance -= part.file_size
        if self._allowance < 0:
            raise UnreadableError("too_large")
        try:
            with self._archive.open(part) as stream:
                return stream.read(part.file_size)  # the size bounds a part that lies about it
        except _DAMAGE:
            raise UnreadableError("damaged", "zip") from None

    def text(self, name: str) -> str:
        return encoding.decode(self.read(name))
