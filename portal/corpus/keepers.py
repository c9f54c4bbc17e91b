"""Making one page of each group of copies the searchable one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from django.db.models import Count, Q

from portal.corpus import canonicals, changes
from portal.corpus.models import Anchor, Page, Reach, Standing
from portal.corpus.models.copies import Print
from portal.corpus.originals import Copy, choose, families
from portal.frontier.models import State, Url
from portal.runtime import bulk


class Role(NamedTuple):
    reach: int = Reach.EVERYWHERE
    copies: int = 0
    state: str = State.INDEXED
    target: int | None = None


def elect(groups: Collection[int]) -> None:
    """Give every page of these groups its role."""
    if groups:
        members = Print.objects.filter(group__among=groups).values_list("pk", flat=True)
        _Election(list(members)).save()


def reconsider(joined: Collection[int], left: Mapping[int, int]) -> None:
    """Give roles after some pages joined groups and some left the ones given.

    While a group's keeper stays, only the pages with a role to lose or gain are read, so that a
    new copy costs little however many there are.
    """
    moved = {*joined, *left}
    if not moved:
        return
    rows = Page.objects.filter(url_id__among=moved)
    groups, sites, vacant_groups, vacant_sites = set(left.values()), set(), set(), set()
    for page, group, site, reach in rows.values_list("pk", "print__group", "site_id", "reach"):
        sites.add(site)
        if group is not None:
            groups.add(group)
        if page in left and reach == Reach.EVERYWHERE:
            vacant_groups.add(left[page])
        elif page in left and reach == Reach.OWN_SITE:
            vacant_sites.add(site)
    contenders = Page.objects.filter(print__group__among=groups).filter(
        Q(reach=Reach.EVERYWHERE)
        | Q(reach=Reach.OWN_SITE, site_id__among=sites)
        | Q(print__group__among=vacant_groups)
        | Q(site_id__among=vacant_sites)
    )
    election = _Election(moved.union(contenders.values_list("pk", flat=True)))
    election.save()
    elect(election.upset)


class _Election:
    def __init__(self, page_ids: Collection[int]) -> None:
        rows = Page.objects.filter(url_id__among=page_ids).values_list(
            *("pk", "print__group", "address", "site_id", "language", "first_crawled_at"),
            *("print__sketch", "domain", "site__mirror_of", "standing", "canonical"),
            *("reach", "copies", "url__state", "url__target"),
            named=True,
        )
        self._before = {row.pk: Role(*row[-len(Role._fields) :]) for row in rows}
        groups = {row.pk: row.print__group for row in rows if row.print__group and row.canonical}
        self._deferring = _deferring(groups)
        citations = _citations({row.pk: row.domain for row in rows})
        self._groups = defaultdict(list)
        for row in rows:
            self._groups[row.print__group].append(
                Copy(
                    *(row.pk, row.address, row.site_id, row.language, row.first_crawled_at),
                    sketch=row.print__sketch,
                    defers=row.pk in self._deferring,
                    on_mirror=row.site__mirror_of is not None,
                    flagged=row.standing == Standing.FLAGGED,
                    citations=citations[row.pk],
                )
            )
        self.upset: set[int] = set()  # groups that cannot be settled without all their members

    def save(self) -> None:
        pages, urls, moved = [], [], []
        for page, role in self._roles():
            before = self._before[page]
            if (role.reach, role.copies) != (before.reach, before.copies):
                pages.append((role.reach, role.copies, page))
            if (role.state, role.target) != (before.state, before.target):
                reason = "canonical" if page in self._deferring else "copy"
                urls.append((role.state, reason if role.target else "", role.target, page))
            if (role.reach, role.target) != (before.reach, before.target):
                moved.append((page, before.target, role.target))
        bulk.update(Page, ["reach", "copies"], pages)
        bulk.update(Url, ["state", "reason", "target"], urls)
        changes.note(page for page, _, _ in moved)
        # A keeper has the anchor text of its copies.
        changes.note({keeper for _, *both in moved for keeper in both if keeper}, can_wait=True)

    def _roles(self) -> Iterator[tuple[int, Role]]:
        yield from ((copy.id, Role()) for copy in self._groups.pop(None, ()))
        members = Print.objects.filter(group__among=self._groups)
        sizes = dict(members.values_list("group").annotate(Count("pk")))
        for group, copies in self._groups.items():
            unread = sizes[group] - len(copies)
            roles: dict[int, Role] = {}
            for family in families(copies):
                roles |= _family_roles(family, unread)
            # The unread members fold into the page that has copies now.
            kept = {page for page, role in roles.items() if role.target is None}
            deposed = any(self._before[page].copies for page in roles.keys() - kept)
            if unread and (deposed or len(kept) > 1):
                self.upset.add(group)
            else:
                yield from roles.items()


def _family_roles(family: list[Copy], unread: int) -> dict[int, Role]:
    keeper, *of_own_site = (copy.id for copy in choose(family))
    return {
        **{copy.id: Role(Reach.NOWHERE, 0, State.DUPLICATE, keeper) for copy in family},
        **dict.fromkeys(of_own_site, Role(Reach.OWN_SITE, 0, State.DUPLICATE, keeper)),
        keeper: Role(copies=len(family) + unread - 1),
    }


def _deferring(groups: Mapping[int, int]) -> set[int]:
    """The pages that name another page of their own group as their canonical."""
    if not groups:
        return set()
    named = canonicals.declared_by(groups).canonicals
    theirs = dict(Print.objects.filter(page_id__among=named.values()).values_list("pk", "group"))
    return {page for page, other in named.items() if theirs[other] == groups[page]}


def _citations(domains: Mapping[int, str]) -> Counter[int]:
    votes = Anchor.objects.filter(target__among=domains, pages__gt=0)
    citing = votes.values_list("target", "domain").distinct()
    return Counter(page for page, domain in citing if domain != domains[page])
