import pytest
from django.utils import timezone

from portal.corpus.models import Anchor
from portal.frontier.models import Host
from portal.runtime import bulk

pytestmark = pytest.mark.django_db
FIELDS = ["id", "target", "domain", "text", "pages"]


def test_a_taken_key_adds_to_or_replaces_the_fields_named():
    rows = [(2**63 - 1, 1, "a", "old", 2), (2**63 - 1, 9, "b", "new", 3)]
    bulk.insert(Anchor, FIELDS, rows, key=["id"], add=["pages"], replace=["text"])
    assert list(Anchor.objects.values_list(*FIELDS)) == [(2**63 - 1, 1, "a", "new", 5)]


def test_among_takes_any_number_of_values_or_none():
    now = timezone.now()
    bulk.insert(Host, ["name", "quiet_until"], [("l'île", now), ("b", now)])
    many = ["l'île", *map(str, range(100_000))]
    assert list(Host.objects.filter(name__among=many).values_list("quiet_until")) == [(now,)]
    assert not Host.objects.filter(name__among=[]).exists()
