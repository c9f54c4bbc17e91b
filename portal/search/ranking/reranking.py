"""The page's factors, which change too often to be in the posting lists, and crowding."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import prod
from operator import attrgetter

from portal.search.candidates import Candidate
from portal.search.ranking import weights

PAGE_FACTORS = ("popularity", "audience", "language", "flagged")


@dataclass(slots=True)
class Ranked:
    page: Candidate
    relevance: float  # the sum of the text's factors
    score: float
    crowding: float = 1  # the share of its score that it kept
    more_from_site: bool = False


@dataclass(frozen=True, slots=True)
class PageFactors:
    audience: Mapping[int, float]  # from -1 to 1, by page id
    language: str

    def multipliers(self, page: Candidate) -> tuple[float, ...]:
        """In the order of PAGE_FACTORS."""
        return (
            1 + weights.POPULARITY * page.popularity,
            1 + weights.AUDIENCE * self.audience.get(page.page_id, 0),
            1 + weights.LANGUAGE * (page.language == self.language),
            1 + weights.FLAGGED * page.flagged,
        )

    def weigh(self, page: Candidate, relevance: float) -> Ranked:
        return Ranked(page, relevance, relevance * prod(self.multipliers(page)))


def in_order(results: Iterable[Ranked]) -> list[Ranked]:
    """By score and then id, once each domain's later results have made room for those of others."""
    ordered = sorted(results, key=attrgetter("page.page_id"))
    ordered.sort(key=attrgetter("score"), reverse=True)
    sizes = Counter(result.page.domain for result in ordered)
    if len(sizes) == 1:
        return ordered
    seen = dict.fromkeys(sizes, -weights.UNCROWDED_RESULTS)
    for result in ordered:
        domain = result.page.domain
        surplus = seen[domain] = seen[domain] + 1
        if surplus > 0:
            result.crowding = max(weights.CROWDING**surplus, weights.MOST_CROWDING)
            result.score *= result.crowding
        elif surplus == 0:
            result.more_from_site = sizes[domain] > weights.UNCROWDED_RESULTS
    return sorted(ordered, key=attrgetter("score"), reverse=True)
