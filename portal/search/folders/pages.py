"""Sets of pages as the bits of an int: at this size, far faster than either sets or arrays."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from portal.search.folders.table import Values

Pages = int


class PageSets:
    """The sets of a [set, page] matrix that is not zero for their members, made when asked for."""

    def __init__(self, flags: NDArray[np.bool_] | NDArray[np.uint8]) -> None:
        packed = np.packbits(flags, axis=1, bitorder="little")
        self._packed, self._width = packed.tobytes(), packed.shape[1]

    def __getitem__(self, number: int) -> Pages:
        start = number * self._width
        return int.from_bytes(self._packed[start : start + self._width], "little")


def from_rows(rows: Iterable[int]) -> Pages:
    return sum([1 << row for row in rows])


def partition(names: Iterable[int], count: int) -> list[Pages]:
    """The pages of each name below `count`, given the name of each page."""
    sets = [0] * count
    for row, name in enumerate(names):
        sets[name] |= 1 << row
    return sets


def rows_of(pages: Pages) -> Iterator[int]:
    while pages:
        row = pages.bit_length() - 1
        yield row
        pages ^= 1 << row


def as_matrix(sets: Sequence[Pages], count: int) -> Values:
    """[set, page]: 1 for its members."""
    width = count // 8 + 1
    packed = np.frombuffer(b"".join([pages.to_bytes(width, "little") for pages in sets]), np.uint8)
    flags = np.unpackbits(packed.reshape(-1, width), axis=1, count=count, bitorder="little")
    return flags.astype(np.float32)
