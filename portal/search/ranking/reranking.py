"""The page's factors, which change too often to be in the posting lists, and crowding."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import prod

from portal.search.candidates import Candidate
from portal.search.ranking import weights


@dataclass(slots=True)
class Ranked:
    page: Candidate
    relevance: float  # the sum of the text's factors
    multipliers: dict[str, float]
    score: float
    more_from_site: bool = False


def weigh(
    page: Candidate, relevance: float, audience: Mapping[int, float], language: str
) -> Ranked:
    multipliers = {
        "popularity": 1 + weights.POPULARITY * page.popularity,
        "audience": 1 + weights.AUDIENCE * audience.get(page.page_id, 0),
        "language": 1 + weights.LANGUAGE * (page.language == language),
        "flagged": 1 + weights.FLAGGED * page.flagged,
    }
    return Ranked(page, relevance, multipliers, relevance * prod(multipliers.values()))


def in_order(results: Iterable[Ranked]) -> list[Ranked]:
    """By score, once each domain's later results have made room for those of others."""
    ordered = sorted(results, key=_place)
    sizes = Counter(result.page.domain for result in ordered)
    if len(sizes) == 1:
        return ordered
    seen = dict.fromkeys(sizes, -weights.UNCROWDED_RESULTS)
    for result in ordered:
        domain = result.page.domain
        surplus = seen[domain] = seen[domain] + 1
        if surplus > 0:
            kept = max(weights.CROWDING**surplus, weights.MOST_CROWDING)
            result.multipliers["crowding"] = kept
            result.score *= kept
        elif surplus == 0:
            result.more_from_site = sizes[domain] > weights.UNCROWDED_RESULTS
    return sorted(ordered, key=_place)


def _place(result: Ranked) -> tuple[float, int]:
    return -result.score, result.page.page_id
