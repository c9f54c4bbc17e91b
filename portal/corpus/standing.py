"""Flagging and banning pages, and undoing it, with all that follows in the other indexes."""

from collections.abc import Collection

from django.db.models import F
from django.utils import timezone

from portal.corpus import changes, copies, lexicon, links, pages
from portal.corpus.models import Page, Standing
from portal.frontier import schedule
from portal.frontier.models import Site, State, Url
from portal.runtime import bulk, marks
from portal.runtime.wake import wake_indexer

_CHUNK = 500


def set_standing(page_ids: Collection[int], standing: Standing) -> None:
    for chunk in bulk.chunks(page_ids, _CHUNK):
        with bulk.writing():
            _set_standing(chunk, standing)


def _set_standing(page_ids: list[int], standing: Standing) -> None:
    moving = Page.objects.filter(pk__among=page_ids).exclude(standing=standing)
    before = dict(moving.values_list("pk", "standing"))
    if not before:
        return
    moved = list(before)
    if standing == Standing.BANNED:
        copies.release(moved)
        lexicon.update([], pages.texts(moved))
        _set_urls(moved, state=State.BANNED, due_at=None)
    Page.objects.filter(pk__among=moved).update(standing=standing)
    if pardoned := [i for i in moved if before[i] == Standing.BANNED]:
        _set_urls(pardoned, state=State.INDEXED)
        schedule.bring_forward(Url.objects.filter(id__among=pardoned), timezone.now())
        lexicon.update(pages.texts(pardoned), [])
        copies.restore(pardoned)
    links.set_voting(moved, standing == Standing.GOOD)
    changes.note(moved)
    marks.record(marks.Event.CORPUS_CHANGED)
    wake_indexer()


def _set_urls(url_ids: list[int], **fields: object) -> None:
    Url.objects.filter(id__among=url_ids).update(reason="", detail="", target=None, **fields)


def ban_site(site_id: int) -> None:
    """Ban all of a site's pages, and stop its crawl."""
    with bulk.writing():
        site = Site.objects.filter(id=site_id).exclude(status=Site.Status.BANNED)
        site.update(status_before_ban=F("status"), status=Site.Status.BANNED)
    set_standing(_pages_of(site_id), Standing.BANNED)


def unban_site(site_id: int, still_banned_page_ids: Collection[int] = ()) -> None:
    site = Site.objects.get(id=site_id)
    set_standing(_pages_of(site_id) - set(still_banned_page_ids), Standing.GOOD)
    with bulk.writing():
        banned = Site.objects.filter(id=site_id, status=Site.Status.BANNED)
        banned.update(status=site.status_before_ban or Site.Status.ACTIVE)
    # What was fetched as the ban fell was thrown away, and would otherwise never be due again.
    schedule.bring_forward(site.urls.filter(due_at=None))


def _pages_of(site_id: int) -> set[int]:
    return set(Page.objects.filter(site=site_id).values_list("pk", flat=True))
