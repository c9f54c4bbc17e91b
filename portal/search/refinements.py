"""Refine by: narrowing to a site, language, file type or period, and counting what each leaves."""

from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, timedelta

from portal.index import tree
from portal.index.engine import Reader
from portal.index.fields import UNKNOWN_LANGUAGE, Field
from portal.search.matching import filters
from portal.search.request import PERIODS, Facet, Refinement
from portal.search.results import Count

_FIELDS = {
    Facet.SITE: Field.SITE,
    Facet.LANGUAGE: Field.LANGUAGE,
    Facet.FILETYPE: Field.FILETYPE,
    Facet.CRAWLED: Field.DAY,
}


def narrow(matching: tree.Query, refinements: Sequence[Refinement]) -> tree.Query:
    if not refinements:
        return matching
    kept: dict[Facet, list[tree.Query]] = {}
    for refinement in refinements:
        if not refinement.excluded:
            kept.setdefault(refinement.facet, []).append(_pages_of(refinement))
    return tree.AllOf(
        (matching, *(tree.AnyOf(tuple(options)) for options in kept.values())),
        without=tuple(_pages_of(refinement) for refinement in refinements if refinement.excluded),
    )


def count(
    reader: Reader, matching: tree.Query, refinements: Sequence[Refinement]
) -> tuple[int, dict[Facet, list[Count]]]:
    """The total once refined, and the count of each value."""
    total, values = reader.count(narrow(matching, refinements), _FIELDS.values())
    # Keeping a second value of a facet widens the search, so the first must not hide the others.
    for facet in {refinement.facet for refinement in refinements if not refinement.excluded}:
        others = [it for it in refinements if it.excluded or it.facet != facet]
        values |= reader.count(narrow(matching, others), [_FIELDS[facet]]).values
    values[Field.LANGUAGE].pop(UNKNOWN_LANGUAGE, None)
    return total, {
        facet: _by_period(values[field]) if facet == Facet.CRAWLED else _by_size(values[field])
        for facet, field in _FIELDS.items()
    }


def _pages_of(refinement: Refinement) -> tree.Query:
    if refinement.facet != Facet.CRAWLED:
        return filters.one_value(_FIELDS[refinement.facet], refinement.value)
    if refinement.value not in PERIODS:
        return tree.NOTHING
    return tree.Crawled(since=filters.start_of(_first_day(refinement.value)))


def _by_size(values: Mapping[str, int]) -> list[Count]:
    return [Count(*item) for item in sorted(values.items(), key=lambda item: (-item[1], item[0]))]


def _by_period(days: Mapping[str, int]) -> list[Count]:
    starts = {period: _first_day(period).isoformat() for period in PERIODS}
    sums = {p: sum(n for day, n in days.items() if day >= start) for p, start in starts.items()}
    return [Count(period, pages) for period, pages in sums.items() if pages]


def _first_day(period: str) -> date:
    return datetime.now(UTC).date() - timedelta(days=PERIODS[period] - 1)
