"""Telling the indexer which pages to look at again."""

from collections.abc import Iterable

from django.utils import timezone

from portal.corpus.models import Change
from portal.runtime import bulk


def note(page_ids: Iterable[int], *, can_wait: bool = False) -> None:
    """Call this in the transaction that changes or deletes the pages."""
    now = timezone.now()
    rows = [(page_id, can_wait, now) for page_id in page_ids]
    bulk.insert(Change, ["page_id", "can_wait", "noted_at"], rows)
