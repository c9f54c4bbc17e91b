from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.search.folders.treemap import Rectangle, squarify

SLACK = 1e-6
sides = st.integers(50, 2000)
frames = st.builds(Rectangle, st.integers(0, 50), st.integers(0, 50), sides, sides)


def overlap(one, other):
    width = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    height = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
    return max(width, 0) * max(height, 0)


@given(st.lists(st.integers(1, 200), min_size=1, max_size=13), frames)
def test_tiles_share_the_frame_in_proportion_without_overlapping(sizes, frame):
    tiles = squarify(sizes, frame)
    for size, tile in zip(sizes, tiles, strict=True):
        area = frame.width * frame.height * size / sum(sizes)
        assert tile.width * tile.height == pytest.approx(area)
        assert overlap(tile, frame) == pytest.approx(area)
    assert all(overlap(*pair) < SLACK for pair in combinations(tiles, 2))


def test_tiles_are_nearly_square():
    tiles = squarify([6, 6, 4, 3, 2, 2, 1], Rectangle(0, 0, 6, 4))
    assert tiles[:2] == [(0, 0, 3, 2), (0, 2, 3, 2)]
    assert max(max(t.width / t.height, t.height / t.width) for t in tiles) < 3


def test_the_largest_is_at_the_top_left_wherever_it_is_in_the_list():
    assert squarify([1, 9, 3], Rectangle(5, 7, 100, 60))[1][:2] == (5, 7)


def test_nothing_to_draw_gives_empty_tiles():
    assert squarify([], Rectangle(0, 0, 4, 4)) == []
    assert squarify([0, 2], Rectangle(0, 0, 4, 4)) == [(0, 0, 0, 0), (0, 0, 4, 4)]
    assert squarify([1, 2], Rectangle(0, 0, 0, 4)) == [(0, 0, 0, 0)] * 2
