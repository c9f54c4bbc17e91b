"""What site owners and the operator may learn of the audience."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Sum
from django.utils import timezone

from portal.popularity.models import FruitlessQuery, SiteDay, SiteQuery

ENOUGH_SEARCHES = 5  # an owner does not see a rarer query, which might give its author away
MOST_QUERIES = 1000


class Day(NamedTuple):
    day: date
    impressions: int
    clicks: int


class QueryCount(NamedTuple):
    query: str
    searches: int
    clicks: int


def daily(site_id: int, days: int = 30) -> list[Day]:
    """A site's impressions and clicks on each of the last days, oldest first."""
    first = _first_of(days)
    rows = SiteDay.objects.filter(site=site_id, day__gte=first)
    known = {row[0]: Day(*row) for row in rows.values_list("day", "impressions", "clicks")}
    return [known.get(day, Day(day, 0, 0)) for day in (first + timedelta(n) for n in range(days))]


def queries(site_id: int, days: int = 30) -> list[QueryCount]:
    """The queries that showed a site to enough visitors, commonest first."""
    rows = (
        SiteQuery.objects.filter(site=site_id, day__gte=_first_of(days))
        .values_list("query")
        .annotate(all_searches=Sum("searches"), all_clicks=Sum("clicks"))
        .filter(all_searches__gte=ENOUGH_SEARCHES)
        .order_by("-all_searches", "query")
    )
    return [QueryCount(*row) for row in rows[:MOST_QUERIES]]


def fruitless(days: int = 30) -> list[tuple[str, int]]:
    """For the operator: the queries that found nothing and how often, commonest first."""
    rows = (
        FruitlessQuery.objects.filter(day__gte=_first_of(days))
        .values_list("query")
        .annotate(all_searches=Sum("searches"))
        .order_by("-all_searches", "query")
    )
    return list(rows[:MOST_QUERIES])


def _first_of(days: int) -> date:
    return timezone.now().date() - timedelta(days - 1)
