"""The "Refine by" column: facets and their values, in words."""

from functools import lru_cache
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext, gettext_noop, pgettext

from portal.search.request import Facet, Refinement, SearchRequest
from portal.search.results import Count, SearchResults
from portal.search.views.links import Links
from portal.web.formats import language_name

MOST_VALUES = 6  # of a facet; leaving out the largest brings up the next

_PERIODS = {
    "today": gettext_noop("Today"),
    "week": gettext_noop("Past week"),
    "month": gettext_noop("Past month"),
    "year": gettext_noop("Past year"),
}


class Choice(NamedTuple):
    label: str
    pages: int
    is_kept: bool
    toggle: str  # the link that keeps it, or that stops keeping it
    exclude: str


class Chosen(NamedTuple):
    label: str
    excluded: bool
    remove: str


def choices(search: SearchRequest, found: SearchResults, links: Links) -> dict[str, list[Choice]]:
    """For each facet's name, the values that can be chosen."""
    offered: dict[str, list[Choice]] = {}
    kept = {(each.facet, each.value) for each in search.refinements if not each.excluded}
    for facet in Facet:
        for count in _worth_offering(facet, found.counts.get(facet, []))[:MOST_VALUES]:
            is_kept = (facet, count.value) in kept
            keep, exclude = links.keep_and_exclude(facet, count.value)
            toggle = links.without(Refinement(facet, count.value)) if is_kept else keep
            label = _label(facet, count.value, search.language)
            choice = Choice(label, count.count, is_kept, toggle, exclude)
            offered.setdefault(_heading(facet, search.language), []).append(choice)
    return offered


def chosen(search: SearchRequest, links: Links) -> list[Chosen]:
    return [
        Chosen(_label(each.facet, each.value, search.language), each.excluded, links.without(each))
        for each in search.refinements
    ]


def _worth_offering(facet: Facet, counts: list[Count]) -> list[Count]:
    if facet != Facet.CRAWLED:
        return counts
    # Periods are nested, so a longer one with the same count holds the same pages.
    shortest: dict[int, Count] = {}
    for count in counts:
        shortest.setdefault(count.count, count)
    return list(shortest.values())


@lru_cache(maxsize=16)
def _heading(facet: Facet, language: str) -> str:
    with translation.override(language):
        return {
            Facet.SITE: pgettext("refine by", "Site"),
            Facet.LANGUAGE: pgettext("refine by", "Language"),
            Facet.FILETYPE: pgettext("refine by", "File type"),
            Facet.CRAWLED: pgettext("refine by", "Crawl date"),
        }[facet]


@lru_cache(maxsize=1024)
def _label(facet: Facet, value: str, language: str) -> str:
    if facet == Facet.SITE:
        return value
    with translation.override(language):
        if facet == Facet.CRAWLED:
            return gettext(_PERIODS[value])
        if facet == Facet.LANGUAGE:
            return language_name(value)
        return gettext("Web page") if value == "html" else value.upper()
