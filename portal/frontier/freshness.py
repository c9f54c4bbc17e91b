"""When to look at a URL again. Plain functions on seconds."""

import math
from typing import NamedTuple

HOUR = 3600.0
DAY = 24 * HOUR
SHORTEST = HOUR
LONGEST = 28 * DAY

# What is assumed of a new page, as if half a change had been seen in this time.
FIRST_WATCH = 3 * DAY
FIRST_WATCH_OF_A_FRONT_PAGE = 6 * HOUR
PRIOR_CHANGES = 0.5
MEMORY = 0.6  # the share of the past that is kept at each change, so that habits can change

# The waits after one failure, two… The first two are short enough for `crawl` to sit out.
BACK_OFF = (2, 5, 90, 600, HOUR, 6 * HOUR, DAY, 3 * DAY, 7 * DAY)

NOISE_WORDS = 8  # a date or an advertisement swaps about this many
NOISE_SHARE = 0.03


class History(NamedTuple):
    changes_seen: float
    seconds_watched: float

    @classmethod
    def first(cls, *, front_page: bool) -> "History":
        return cls(0, FIRST_WATCH_OF_A_FRONT_PAGE if front_page else FIRST_WATCH)

    def after_visit(self, elapsed: float, *, changed: bool) -> "History":
        if changed:
            return History(self.changes_seen * MEMORY + 1, self.seconds_watched * MEMORY + elapsed)
        return History(self.changes_seen, self.seconds_watched + elapsed)

    @property
    def interval(self) -> float:
        """Visits in step with changes would go mostly to pages that are stale again at once, and
        leave the index staler than a fixed interval does (Cho and Garcia-Molina). So the interval
        follows the square root of the time between changes, and only still pages go further.
        """
        between_changes = self.seconds_watched / (self.changes_seen + PRIOR_CHANGES)
        interval = math.sqrt(between_changes * 0.75 * HOUR) + between_changes / 10
        return min(max(interval, SHORTEST), LONGEST)


def back_off(failures: int) -> float:
    return BACK_OFF[min(failures, len(BACK_OFF)) - 1]


def really_changed(old_words: list[str], new_words: list[str]) -> bool:
    """Whether the main text changed by more than its numbers, a date or an advertisement."""
    old, new = ({word for word in words if word.isalpha()} for words in (old_words, new_words))
    size = max(len(old), len(new))
    noise = max(NOISE_SHARE * size, min(NOISE_WORDS, size / 4))
    return max(len(old - new), len(new - old)) > noise
