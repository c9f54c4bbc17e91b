"""What a proven claim gives rights over.

A claim is not a site. It may hold several of the crawler's sites, or be one folder of a larger
one: its owner then has the URLs in that folder, and nothing that concerns the site as a whole.
"""

from functools import cached_property, reduce
from operator import or_

from django.db.models import Q, QuerySet
from django.db.models.functions import Left
from django.db.models.lookups import Exact

from portal.frontier.models import Kind, Site, Url
from portal.frontier.scope import place_of, site_host_of, site_of
from portal.webmasters.models import Claim
from portal.webmasters.spellings import spellings_of


class Territory:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.scope = place_of(claim.folder)
        nearby = Site.objects.filter(host=site_host_of(claim.folder)).order_by("scope")
        self.own_sites = [site for site in nearby if site.scope.startswith(self.scope)]
        self.wider_sites = [
            site
            for site in nearby
            if site.scope != self.scope and self.scope.startswith(site.scope)
        ]

    @cached_property
    def site(self) -> Site | None:
        """The one whose status decides what becomes of the folder."""
        return site_of(self.claim.folder)

    def covers(self, address: str) -> bool:
        return place_of(address).startswith(self.scope)

    @property
    def condition(self) -> Q:
        """For any model with a site and an address."""
        mine = Q(site__in=self.own_sites)
        if self.wider_sites:
            # Not `startswith`, which ignores case on SQLite: /Ann/ is not /ann/.
            starts = (Q(Exact(Left("address", len(s)), s)) for s in spellings_of(self.claim.folder))
            mine |= Q(site__in=self.wider_sites) & reduce(or_, starts)
        return mine

    @property
    def urls(self) -> QuerySet[Url]:
        return Url.objects.filter(self.condition)

    @property
    def pages(self) -> QuerySet[Url]:
        return self.urls.filter(kind=Kind.PAGE)
