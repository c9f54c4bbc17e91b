"""How clicks become a boost: corrected for position, fading, and capped."""

from collections.abc import Iterable

HALF_LIFE = 30 * 86_400  # seconds, after which a click counts half
QUICK_RETURN = 15  # seconds: whoever is back sooner did not find the answer there
POSITION_BIAS = 0.8  # a result is looked at in proportion to position ** -POSITION_BIAS
DEEPEST_POSITION = 10  # a click further down weighs no more, so that a few cannot decide
DOUBT = 20.0  # the weight of unanimous clicks that earns half of the full boost

_EPOCH = 1_767_225_600  # 2026-01-01. From there, `worth` fits a float for 80 years.


def worth(when: float) -> float:
    """What a click on the first result counts for at a Unix time.

    Clicks fade because later ones are worth more, so stored sums never need rewriting.
    """
    return 2 ** ((when - _EPOCH) / HALF_LIFE)


def weight(position: int, when: float) -> float:
    """A click stands for all those who would have clicked had they looked that far down."""
    return min(position, DEEPEST_POSITION) ** POSITION_BIAS * worth(when)


def boosts(votes: Iterable[tuple[int, float, float]], now: float) -> dict[int, float]:
    """Each page's share of a query's clicks, from -1 (all came back) to 1 (all stayed).

    `votes` holds a page's id, the weight of its clicks, and that of its quick returns.
    """
    votes = list(votes)
    total = sum(clicks for _, clicks, _ in votes) + DOUBT * worth(now)
    return {
        page_id: (clicks - 2 * min(returns, clicks)) / total for page_id, clicks, returns in votes
    }
