"""A function's results as a dict, so that `map` applies it to a page's words at native speed."""

from collections.abc import Callable

MOST_ENTRIES = 100_000  # about 15 MB; the few words that make up most of any text are soon back
LONGEST_KEY = 64


class Memo(dict[str, str]):
    def __init__(self, function: Callable[[str], str]) -> None:
        self._function = function

    def __missing__(self, key: str) -> str:
        value = self._function(key)
        if len(key) <= LONGEST_KEY:
            if len(self) >= MOST_ENTRIES:
                self.clear()
            self[key] = value
        return value
