"""When to look at a URL again. Plain functions on seconds."""

from typing import NamedTuple

HOUR = 3600.0
DAY = 24 * HOUR
SHORTEST = HOUR
LONGEST = 28 * DAY

DAILY_PAGE_INTERVAL = 12 * HOUR  # for a page that changes once a day
ELASTICITY = 0.4  # a page that changes n times less often waits n to this power longer
STILL = 365 * DAY  # a page that changes no more often than this gets the longest interval
FRONT_PAGE_HASTE = 6  # a start page or a feed is where new pages show up

# What is assumed of a new page: half a change in this time, or in its age by Last-Modified.
PRIOR_CHANGES = 0.5
FIRST_WATCH = 7 * DAY
LONGEST_FIRST_WATCH = 90 * DAY
MEMORY = 0.7  # the share of the past that is kept at each change, so that habits can change

# The waits after one failure, two… The first two are short enough for `crawl` to sit out.
BACK_OFF = (2, 5, 90, 600, HOUR, 6 * HOUR, DAY, 3 * DAY, 7 * DAY)

NOISE_WORDS = 8  # a date or an advertisement swaps about this many
NOISE_SHARE = 0.03


class History(NamedTuple):
    changes_seen: float
    seconds_watched: float

    @classmethod
    def first(cls, age: float = 0) -> "History":
        return cls(0, min(max(age, FIRST_WATCH), LONGEST_FIRST_WATCH))

    def after_visit(self, elapsed: float, *, changed: bool) -> "History":
        if changed:
            return History(self.changes_seen * MEMORY + 1, self.seconds_watched * MEMORY + elapsed)
        return History(self.changes_seen, self.seconds_watched + elapsed)

    def interval(self, *, front_page: bool = False) -> float:
        """Visits in step with changes would go mostly to pages that are stale again at once, and
        leave the index staler than one fixed interval does. So the interval grows much more slowly
        than the time between changes, until a page has proved to be still.
        """
        between_changes = self.seconds_watched / (self.changes_seen + PRIOR_CHANGES)
        interval = DAILY_PAGE_INTERVAL * (between_changes / DAY) ** ELASTICITY
        interval += LONGEST * min(between_changes / STILL, 1) ** 4
        return min(max(interval / (FRONT_PAGE_HASTE if front_page else 1), SHORTEST), LONGEST)


def back_off(failures: int) -> float:
    return BACK_OFF[min(failures, len(BACK_OFF)) - 1]


def really_changed(old_words: list[str], new_words: list[str]) -> bool:
    """Whether the main text changed by more than its numbers, a date or an advertisement."""
    old, new = ({word for word in words if word.isalpha()} for words in (old_words, new_words))
    size = max(len(old), len(new))
    noise = max(NOISE_SHARE * size, min(NOISE_WORDS, size / 4))
    return max(len(old - new), len(new - old)) > noise
