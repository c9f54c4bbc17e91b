"""Sites that are mostly copies of each other."""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import groupby
from operator import itemgetter

from django.db.models import Count

from portal.corpus import copies
from portal.corpus.fingerprints import SHORT_TEXT
from portal.corpus.models import Anchor, Page, Reach
from portal.frontier.models import Site
from portal.runtime import bulk

MIN_SHARED_PAGES = 3
MIN_SHARE = 0.7  # of a site's different pages, short ones aside, that its original must also have
_ORIGINALS_TRIED = 8  # for each page, so that a text on 10,000 sites does not make every pair


def update() -> None:
    """Set Site.mirror_of, then choose again among copies, where a mirror's now give way."""
    found = _find()
    stored = dict(Site.objects.filter(mirror_of__isnull=False).values_list("id", "mirror_of"))
    moved = [site for site in found.keys() | stored.keys() if found.get(site) != stored.get(site)]
    for sites in bulk.chunks(moved, 1000):
        with bulk.writing():
            originals = Site.objects.filter(id__among=[found[s] for s in sites if s in found])
            left = set(originals.values_list("id", flat=True))
            rows = [(found[site] if found.get(site) in left else None, site) for site in sites]
            bulk.update(Site, ["mirror_of"], rows)
    copies.update()


def _find() -> dict[int, int]:
    # Each site has one such page for each different text.
    texts = Page.objects.filter(print__active=True, word_count__gte=SHORT_TEXT).exclude(
        reach=Reach.NOWHERE
    )
    grouped = texts.filter(print__group__isnull=False)
    sharing = grouped.values_list("site_id").annotate(n=Count("pk")).filter(n__gte=MIN_SHARED_PAGES)
    sites = [site for site, _ in sharing]
    if len(sites) < 2:
        return {}
    sizes = dict(texts.filter(site_id__among=sites).values_list("site_id").annotate(Count("pk")))
    rows = grouped.filter(site_id__among=sites).order_by("print__group")
    precedence = {site: place for place, site in enumerate(_by_precedence(sites))}
    shared: dict[int, Counter[int]] = defaultdict(Counter)
    for _, group in groupby(rows.values_list("print__group", "site_id").iterator(), itemgetter(0)):
        holders = sorted((site for _, site in group), key=precedence.__getitem__)
        for place, site in enumerate(holders):
            shared[site].update(holders[: min(place, _ORIGINALS_TRIED)])

    mirrors: dict[int, int] = {}
    for site in precedence:
        least = max(MIN_SHARED_PAGES, MIN_SHARE * sizes.get(site, 0))
        originals = [other for other, pages in shared[site].items() if pages >= least]
        if originals:
            original = min(originals, key=precedence.__getitem__)
            mirrors[site] = mirrors.get(original, original)
    return mirrors


def _by_precedence(site_ids: Collection[int]) -> list[int]:
    """The likeliest original first: the site that we have known longest or, among those of one
    day, that more domains link to.
    """
    sites = list(Site.objects.filter(id__among=site_ids))
    earliest = min(site.created_at for site in sites)

    def claim(site: Site) -> tuple[object, ...]:
        votes = Anchor.objects.filter(target__in=site.pages.values("pk"), pages__gt=0)
        citations = votes.exclude(domain=site.domain).values("domain").distinct().count()
        return (site.created_at - earliest).days, -citations, site.created_at, site.scope

    return [site.id for site in sorted(sites, key=claim)]
