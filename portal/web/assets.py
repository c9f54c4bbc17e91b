"""Cache-busting for static files, with no collectstatic step."""

from hashlib import blake2b
from pathlib import Path

import django


def fingerprint(folder: Path) -> str:
    """Changes whenever a static file does, be it ours or the admin's."""
    digest = blake2b(django.__version__.encode(), digest_size=5)
    for file in sorted(folder.rglob("*")):
        if file.is_file():
            digest.update(file.read_bytes())
    return digest.hexdigest()
