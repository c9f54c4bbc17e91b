"""What a signal has to say against a page."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import Any, NamedTuple

LOWEST_SCORE = 0.5


class Signal(StrEnum):
    KEYWORD_STUFFING = "keyword_stuffing"
    HIDDEN_TEXT = "hidden_text"
    SNEAKY_REDIRECT = "doorway_redirect"
    FAKE_PORTAL = "fake_portal"
    DOORWAY_PAGES = "doorway_pages"
    LINK_FARM = "link_farm"
    MIRROR_NETWORK = "mirror_network"


# These judge one page when it is read. The others need the whole corpus.
PAGE_SIGNALS = (
    Signal.KEYWORD_STUFFING,
    Signal.HIDDEN_TEXT,
    Signal.SNEAKY_REDIRECT,
    Signal.FAKE_PORTAL,
)


class Evidence(NamedTuple):
    score: float  # from LOWEST_SCORE, just enough for a flag, towards 1
    facts: dict[str, Any]  # JSON without a sentence in it: the desk words it in either language
    # One mark for each separate thing found, by which it is known again after a page is cleared.
    # A mark is one or more names with spaces between them, of which any one will do.
    marks: list[str]


def score_of(amount: float, threshold: float) -> float:
    """LOWEST_SCORE at the threshold, and half-way to 1 each time that the amount doubles."""
    return round(1 - (1 - LOWEST_SCORE) * min(threshold / amount, 1), 2)


def combined(scores: Iterable[float]) -> float:
    """The score of a page that several signals flag."""
    doubt = 1.0
    for score in scores:
        doubt *= 1 - score
    return round(1 - doubt, 2)


def is_new(marks: Iterable[str], known: Collection[str]) -> bool:
    return any(all(name not in known for name in mark.split()) for mark in marks)
