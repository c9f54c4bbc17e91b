"""What the settings are made from: BOREAL_* variables, the data folder and its secret key."""

import os
import re
import secrets
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from portal.net import guard

T = TypeVar("T")

_PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = (_PACKAGE.parent / "manage.py").exists()
# A wheel carries templates/ and static/ inside the package.
ASSETS = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE


def setting(name: str, default: T, parse: Callable[[str], Any] = str) -> T:
    """A variable's value. A wrong one ends the command with one line, and is never guessed at."""
    text = os.environ.get(f"BOREAL_{name}", "").strip()
    try:
        return parse(text) if text else default
    except ValueError as error:
        sys.exit(f"BOREAL_{name} is wrong: {error}.")


def switch(text: str) -> bool:
    if text.lower() not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        raise ValueError(f"{text!r} is neither on nor off")
    return text.lower() in ("on", "true", "yes", "1")


def count(text: str) -> int:
    if not text.isdecimal():
        raise ValueError(f"{text!r} is not a whole number")
    return int(text)


def plain_name(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,49}", text):
        raise ValueError("it may hold only lower-case letters, digits, - and _")
    return text


def networks(text: str) -> list[guard.Network]:
    return guard.networks(text.replace(",", " ").split())


def log_level(text: str) -> str:
    if text.upper() not in ("DEBUG", "INFO", "WARNING", "ERROR"):
        raise ValueError(f"{text!r} is not one of debug, info, warning and error")
    return text.upper()


def url_of(*schemes: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.partition("://")[0] not in schemes:  # the value may hold a password: not shown
            raise ValueError(f"it should start with {schemes[0]}://")
        return text

    return parse


def data_folder() -> Path:
    default = _PACKAGE.parent / "data" if IN_CHECKOUT else platformdirs.user_data_path("boreal")
    folder = setting("DATA_DIR", default, Path).expanduser().resolve()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        sys.exit(f"Cannot write to the data folder {folder}. BOREAL_DATA_DIR chooses another.")
    return folder


def private_file(file: Path) -> Path:
    """The operator may have made the data folder, and left it readable by all."""
    if not file.exists():
        file.touch(mode=0o600)
    return file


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
