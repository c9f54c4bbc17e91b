"""The squarified treemap of Bruls, Huizing and van Wijk."""

from collections.abc import Sequence
from typing import NamedTuple


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def squarify(sizes: Sequence[float], frame: Rectangle) -> list[Rectangle]:
    """Fill the frame with a tile for each size, in the same order, its area in proportion.

    The largest is at the top left. A size of zero, or a frame with no area, gives an empty tile.
    """
    tiles = [Rectangle(frame.x, frame.y, 0, 0)] * len(sizes)
    waiting = sorted((i for i, size in enumerate(sizes) if size > 0), key=lambda i: -sizes[i])
    while waiting and frame.width > 0 and frame.height > 0:
        scale = frame.width * frame.height / sum(sizes[i] for i in waiting)
        areas = [sizes[i] * scale for i in waiting]
        count = _row_length(areas, min(frame.width, frame.height))
        row, frame = _lay_row(areas[:count], frame)
        for i, tile in zip(waiting[:count], row, strict=True):
            tiles[i] = tile
        del waiting[:count]
    return tiles


def _row_length(areas: Sequence[float], side: float) -> int:
    """How many of the areas, largest first, to lay along a side: while it makes them squarer."""

    def worst_aspect(count: int) -> float:
        square = (sum(areas[:count]) / side) ** 2
        return max(areas[0] / square, square / areas[count - 1])

    count = 1
    while count < len(areas) and worst_aspect(count + 1) <= worst_aspect(count):
        count += 1
    return count


def _lay_row(areas: Sequence[float], frame: Rectangle) -> tuple[list[Rectangle], Rectangle]:
    """Tiles along the shorter side of the frame, and what is left of it."""
    x, y, width, height = frame
    if width < height:
        column, rest = _lay_row(areas, _flipped(frame))
        return [_flipped(tile) for tile in column], _flipped(rest)
    depth = sum(areas) / height
    tiles = []
    for area in areas:
        tiles.append(Rectangle(x, y, depth, area / depth))
        y += area / depth
    return tiles, Rectangle(x + depth, frame.y, width - depth, height)


def _flipped(rectangle: Rectangle) -> Rectangle:
    return Rectangle(rectangle.y, rectangle.x, rectangle.height, rectangle.width)
