"""Keeping addresses that strangers make up from taking the budget of a site's real pages."""

from collections import Counter
from collections.abc import Collection
from math import ceil

from django.db.models import F, Q
from django.db.models.functions import Greatest

from portal.frontier import schedule
from portal.frontier.models import Site, State, Url
from portal.net.urls import id_of
from portal.runtime import bulk

SHARE = 0.5  # of a site's budget, for submitted URLs that are not in the index

_ONLY_SUBMITTED = Q(admitted=True, inlinks=0, depth=1)  # no link led to it before its first visit


def past_share(site: Site, addresses: list[str]) -> list[str]:
    """The new ones for which there is no room, unless the whole budget is what they lack."""
    share = ceil(SHARE * site.budget)
    admitted = Site.objects.filter(id=site.id).values_list("admitted", flat=True).first() or 0
    if admitted + len(addresses) <= share or admitted >= site.budget:
        return []
    rows = Url.objects.filter(id__among=[*map(id_of, addresses)], admitted=True)
    known = set(rows.values_list("address", flat=True))
    taken = site.urls.filter(_ONLY_SUBMITTED).exclude(state=State.INDEXED).count()
    return [address for address in addresses if address not in known][max(0, share - taken) :]


def refund(url_ids: Collection[int]) -> None:
    """Stop visiting and counting those that were not found. A link may admit them again."""
    with bulk.writing():
        missing = Url.objects.filter(_ONLY_SUBMITTED, id__among=url_ids, state=State.GONE)
        freed = Counter(missing.values_list("site", flat=True))
        missing.update(admitted=False, due_at=None)
        for site_id, count in freed.items():
            left = Greatest(F("admitted") - count, 0)
            Site.objects.filter(id=site_id).update(admitted=left, over_budget=False)
        schedule.update_sites(freed)
