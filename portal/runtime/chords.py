"""The embedded result backend: Celery's file-system one, taught to count a chord's parts.

The original polls for them with a task of its own, which never ends if one of them was lost.
"""

from pathlib import Path
from typing import Any

from celery.backends.filesystem import FilesystemBackend
from django.conf import settings


class Backend(FilesystemBackend):
    implements_incr = True

    def apply_chord(self, *args: Any, **kwargs: Any) -> None:
        self._apply_chord_incr(*args, **kwargs)

    def incr(self, key: bytes) -> int:
        # Appending is atomic, so each process finds itself at a different end.
        with self.open(self._filename(key), "ab", buffering=0) as counter:
            counter.write(b".")
            return counter.tell()

    def _find_path(self, url: str | None) -> str:
        folder: Path = settings.DATA_DIR / "chords"
        folder.mkdir(exist_ok=True)
        return str(folder)

    def _do_directory_test(self, key: bytes) -> None:
        """Whoever sends a task makes a backend, and must not fail for a full disk."""
