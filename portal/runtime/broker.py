"""The embedded broker: kombu's filesystem transport, made safe against kill -9.

The original writes a message and its routing table in place, so a reader can meet half a file,
which stops the worker.
"""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils import json


class Channel(filesystem.Channel):
    supports_fanout = False  # which keeps the routing table in memory
    get_table = virtual.Channel.get_table

    def _put(self, queue: str, message: Any, **_: Any) -> None:  # type: ignore[override]
        draft = self._folder() / f"{time.time_ns()}_{uuid.uuid4()}"
        draft.write_text(json.dumps(message))
        draft.rename(f"{draft}.{queue}.msg")

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for message in sorted(self._folder().glob(f"*.{queue}.msg")):
            try:
                text = message.read_text()
                message.unlink()  # of two readers, one alone gets past this
                return json.loads(text)
            except (FileNotFoundError, ValueError):  # taken, or emptied by a power cut
                continue
        raise Empty

    def _size(self, queue: str) -> int:
        return sum(1 for _ in self._folder().glob(f"*.{queue}.msg"))

    def _folder(self) -> Path:
        folder = Path(self.data_folder_in)
        folder.mkdir(parents=True, exist_ok=True)
        return folder


class Transport(filesystem.Transport):
    Channel = Channel
