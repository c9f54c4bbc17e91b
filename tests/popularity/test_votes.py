import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.popularity import votes

NOW = 1_800_000_000


def boosts_after(clicks, now=NOW):
    """`clicks` holds (page, position, came back, when)."""
    sums = {}
    for page, position, came_back, when in clicks:
        weight = votes.weight(position, when)
        all_clicks, returns = sums.get(page, (0, 0))
        sums[page] = (all_clicks + weight, returns + weight * came_back)
    return votes.boosts([(page, *pair) for page, pair in sums.items()], now)


def test_staying_lifts_and_coming_back_sinks():
    boosts = boosts_after([(1, 1, False, NOW), (2, 1, True, NOW)])
    assert boosts[1] > 0 > boosts[2]


def test_equal_pages_get_equal_boosts_although_the_first_is_clicked_more():
    dice = random.Random(1)
    clicks = [(p, p, False, NOW) for _ in range(3000) for p in (1, 6) if dice.random() < p**-0.8]
    boosts = boosts_after(clicks)
    assert boosts[6] == pytest.approx(boosts[1], rel=0.15)


def test_old_clicks_fade():
    old = [(1, 1, False, NOW - votes.HALF_LIFE)] * 50
    boosts = boosts_after(old + [(2, 1, False, NOW)] * 50)
    assert boosts[1] == pytest.approx(boosts[2] / 2)
    assert boosts_after(old, NOW + 12 * votes.HALF_LIFE)[1] < 0.001


@given(st.lists(st.tuples(st.integers(1, 3), st.integers(1, 1000), st.booleans(), st.just(NOW))))
def test_no_number_of_clicks_passes_the_cap(clicks):
    assert all(-1 < boost < 1 for boost in boosts_after(clicks * 100).values())
