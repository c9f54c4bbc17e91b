"""What a decision can be about: a page, even one that is gone, or a whole site."""

from collections.abc import Collection
from typing import NamedTuple

from portal.corpus.models import Page
from portal.frontier.models import Site
from portal.spam.models import Case, Ruling


class Subject(NamedTuple):
    id: int
    site_id: int
    address: str

    @property
    def is_site(self) -> bool:
        return self.id == self.site_id


def find(ids: Collection[int]) -> list[Subject]:
    """Those of these ids that name something whose site still exists."""
    rows = [
        *Ruling.objects.filter(subject__among=ids).values_list("subject", "site_id", "address"),
        *Case.objects.filter(pk__among=ids).values_list("pk", "site_id", "address"),
        *Page.objects.filter(pk__among=ids).values_list("pk", "site_id", "address"),
    ]
    sites = Site.objects.filter(pk__among={*ids, *(site_id for _, site_id, _ in rows)})
    names = {site.pk: str(site) for site in sites}
    rows += [(pk, pk, names[pk]) for pk in ids if pk in names]
    return list({row[0]: Subject(*row) for row in rows if row[1] in names}.values())


def sites_of(subjects: Collection[Subject]) -> list[Subject]:
    return find({subject.site_id for subject in subjects})
