"""The data folder, and the secret key that is kept in it."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = (_PACKAGE.parent / "manage.py").exists()
# A wheel carries templates/ and static/ inside the package.
ASSETS = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE


def data_folder() -> Path:
    default = _PACKAGE.parent / "data" if IN_CHECKOUT else platformdirs.user_data_path("boreal")
    folder = Path(os.environ.get("BOREAL_DATA_DIR") or default).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def stored_secret_key(folder: Path) -> str:
    file = folder / "secret-key"
    if not file.exists():
        # Linked into place whole, so that processes starting together all read the same key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, file)
    return file.read_text().strip()
