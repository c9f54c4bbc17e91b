"""The signals that need the whole corpus: doorway pages, link farms and networks of mirrors."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from django.db.models import Count

from portal.corpus.models import Page, Standing
from portal.frontier.models import Site
from portal.runtime import bulk
from portal.spam import cases, enforcement, flags
from portal.spam.evidence import Evidence, Signal, score_of
from portal.spam.models import Case, Flag, ThinPage
from portal.spam.signals import doorways

if TYPE_CHECKING:
    from portal.spam.trust import Farm

LEAST_DOMAINS = 5  # in any farm: with fewer in the corpus, the link graph is not loaded
TARGET_SCORE = 0.5  # anyone can point a farm at a site, so its target is the least certain

Accused = Iterable[tuple[list[int], Evidence]]  # pages, with what they have in common


def update() -> None:
    """Flag what these signals now find, and unflag what they no longer do."""
    enforcement.enforce_unfinished()
    _keep(Signal.DOORWAY_PAGES, _doorways())
    farms = _farms()
    _keep(Signal.MIRROR_NETWORK, _members([farm for farm in farms if farm.kind == "mirrors"]))
    _keep(Signal.LINK_FARM, _members([farm for farm in farms if farm.kind != "mirrors"]))


def trusted_domains() -> set[str]:
    """Those of the sites that the operator named or loaded, or that a reviewer cleared."""
    sites = Site.objects.exclude(status=Site.Status.BANNED)
    chosen = sites.filter(source__in=[Site.Source.OPERATOR, Site.Source.INGESTED])
    cleared = sites.filter(pk__among=enforcement.cleared_sites())
    return set((chosen | cleared).values_list("domain", flat=True))


def _doorways() -> Iterator[tuple[list[int], Evidence]]:
    sizes = ThinPage.objects.values("domain").annotate(size=Count("pk"))
    for domain in sizes.filter(size__gte=doorways.LEAST_PAGES).values_list("domain", flat=True):
        thin = ThinPage.objects.filter(domain=domain).order_by("pk").values_list("pk", "sketch")
        for group in doorways.templates((pk, bytes(sketch)) for pk, sketch in thin.iterator()):
            titles = dict(Page.objects.filter(pk__among=group).values_list("address", "title"))
            if evidence := doorways.doorway_pages(titles):
                yield group, evidence


def _farms() -> list["Farm"]:
    if Site.objects.values("domain").distinct()[:LEAST_DOMAINS].count() < LEAST_DOMAINS:
        return []
    from portal.popularity.loading import load_domains
    from portal.spam.farms import find_farms

    return find_farms(load_domains(), trusted_domains())


def _members(farms: list["Farm"]) -> Iterator[tuple[list[int], Evidence]]:
    for farm in farms:
        for domain in filter(None, (*farm.members, farm.target)):
            sites = Site.objects.filter(domain=domain)
            pages = Page.objects.filter(site__in=sites).values_list("pk", flat=True)
            yield list(pages), _evidence(farm, domain)


def _evidence(farm: "Farm", domain: str) -> Evidence:
    facts = {
        "farm": farm.target or farm.members[0],
        "here": domain,
        "target": farm.target,
        "members": len(farm.members),
        "links": farm.links,
        "outside_supporters": farm.outside_supporters,
        "spam_mass": round(farm.spam_mass, 1),  # finer, it would change at every survey
        "edges": [list(edge) for edge in farm.edges],
    }
    if domain == farm.target:
        return Evidence(TARGET_SCORE, facts, ["target"])
    return Evidence(score_of(len(farm.members), LEAST_DOMAINS), facts, [farm.target or "ring"])


def _keep(signal: Signal, accused: Accused) -> None:
    lapsed = _revisable(signal)
    for page_ids, evidence in accused:
        lapsed.difference_update(page_ids)
        _write(signal, page_ids, {signal: evidence})
    _write(signal, lapsed, {})


def _revisable(signal: Signal) -> set[int]:
    """The pages whose flag goes if the signal no longer finds them.

    Banned pages leave the link graph, so banning part of a farm would acquit the rest of it.
    """
    rows = Flag.objects.filter(signal=signal).values_list(
        "page_id", "page__standing", "facts__farm"
    )
    upheld = {farm for _, standing, farm in rows if farm and standing == Standing.BANNED}
    return {pk for pk, standing, farm in rows if standing != Standing.BANNED and farm not in upheld}


def _write(signal: Signal, page_ids: Iterable[int], found: dict[Signal, Evidence]) -> None:
    for chunk in bulk.chunks(page_ids, enforcement.PAGES_AT_ONCE):
        with bulk.writing():
            present = Page.objects.filter(pk__among=chunk).values_list("pk", flat=True)
            cases.settle(flags.replace(dict.fromkeys(present, found), [signal]))


def refresh_queue() -> None:
    """Call this once popularity has changed. It also drops the cases of pages that are gone."""
    columns = ("pk", "visibility", "page__reach", "page__popularity")
    stale = {
        pk
        for pk, visibility, reach, popularity in Case.objects.values_list(*columns).iterator()
        if reach is None or visibility != cases.visibility_of(reach, popularity)
    }
    enforcement.settle_in_steps(stale)
