"""Simulates 90 days of recrawling, with learned intervals and with one fixed interval.

Pages change at random (Poisson), on average from every half hour to every two years, evenly on a
logarithmic scale. The fixed interval is the one that makes the same number of fetches.
"""

import random
from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from portal.frontier.freshness import DAY, HOUR, History

SPAN = 90 * DAY


class Outcome(NamedTuple):
    fetches: int
    fresh_share: float
    stale_age: float  # the mean, over stale pages and time, of the time since they went stale
    index_age: float  # the same over all pages, with 0 for a fresh one


def simulate(pages: int = 2000, seed: int = 1) -> tuple[Outcome, Outcome]:
    rng = random.Random(seed)
    changes = [_changes(rng, HOUR / 2 * (1460 * 24) ** rng.random()) for _ in range(pages)]
    learned = _score(changes, [_learned_visits(times) for times in changes])
    interval = SPAN * pages / (learned.fetches - pages)
    phases = [rng.random() * interval for _ in changes]
    fixed = [
        [0, *(p + n * interval for n in range(int((SPAN - p) / interval) + 1))] for p in phases
    ]
    return learned, _score(changes, fixed)


def _changes(rng: random.Random, mean_gap: float) -> list[float]:
    times = [rng.expovariate(1 / mean_gap)]
    while times[-1] < SPAN:
        times.append(times[-1] + rng.expovariate(1 / mean_gap))
    return times


def _learned_visits(changes: list[float]) -> list[float]:
    visits, history = [0.0], History.first()
    while (visit := visits[-1] + history.interval()) < SPAN:
        changed = changes[bisect_right(changes, visits[-1])] <= visit
        history = history.after_visit(visit - visits[-1], changed=changed)
        visits.append(visit)
    return visits


def _score(changes: list[list[float]], visits: list[list[float]]) -> Outcome:
    stale = age = 0.0
    for times, seen in zip(changes, visits, strict=True):
        for start, end in pairwise([*seen, SPAN]):
            spell = max(end - times[bisect_right(times, start)], 0)
            stale += spell
            age += spell**2 / 2
    total = SPAN * len(changes)
    return Outcome(sum(map(len, visits)), 1 - stale / total, age / stale, age / total)


if __name__ == "__main__":
    for name, outcome in zip(["learned", "fixed"], simulate(), strict=True):
        print(
            f"{name:8} {outcome.fetches:,} fetches, {outcome.fresh_share:.1%} fresh, stale pages"
            f" {outcome.stale_age / HOUR:.2f} h old, whole index {outcome.index_age / HOUR:.2f} h"
        )
