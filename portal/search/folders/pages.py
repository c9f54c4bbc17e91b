"""Sets of pages as the bits of an int: at this size, far faster than either sets or arrays."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from portal.search.folders.table import Values

Pages = int


def from_rows(rows: Iterable[int]) -> Pages:
    return sum([1 << row for row in rows])


def from_matrix(flags: NDArray[np.generic]) -> list[Pages]:
    """The sets of a [set, page] matrix that is not zero for their members."""
    packed = np.packbits(flags, axis=1, bitorder="little")
    data, width = packed.tobytes(), packed.shape[1]
    return [int.from_bytes(data[i : i + width], "little") for i in range(0, len(data), width)]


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
