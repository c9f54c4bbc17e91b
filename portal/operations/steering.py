"""What the operator can do to sites. A ban is the review desk's, and nothing here lifts one.

The functions on several sites return those that they applied to.
"""

from collections.abc import Collection, Mapping
from typing import Any

from portal.frontier import schedule, sites
from portal.frontier.models import Kind, Site, State, Url
from portal.net.urls import id_of
from portal.operations import chores
from portal.operations.models import Chore
from portal.runtime import bulk

Status = Site.Status

# A banned site would come back clean if it were deleted and submitted again.
DELETABLE = (Status.ACTIVE, Status.PAUSED, Status.PENDING, Status.ARCHIVE)


def pause(site_ids: Collection[int]) -> list[Site]:
    with bulk.writing():
        return _move(site_ids, [Status.ACTIVE], Status.PAUSED)


def resume(site_ids: Collection[int]) -> list[Site]:
    with bulk.writing():
        resumed = _move(site_ids, [Status.PAUSED], Status.ACTIVE)
        for site in resumed:
            # Its old place in the queue would put it first, and pass for a stalled crawl.
            Site.objects.filter(id=site.id).update(due_at=None)
            schedule.retry(site)
    return resumed


def recrawl(site_ids: Collection[int]) -> list[Site]:
    with bulk.writing():
        crawled = list(Site.objects.filter(id__among=site_ids, status=Status.ACTIVE))
        chores.ask([site.id for site in crawled], Chore.Kind.RECRAWL)
    return crawled


def delete(site_ids: Collection[int]) -> list[Site]:
    with bulk.writing():
        doomed = _move(site_ids, DELETABLE, Status.DELETING)
        chores.ask([site.id for site in doomed], Chore.Kind.DELETE)
    return doomed


def change_settings(site_id: int, edits: Mapping[str, Any]) -> None:
    """Write these fields alone: crawlers and workers update the others all the time."""
    with bulk.writing():
        row = Site.objects.filter(id=site_id)
        before = row.first()
        if before is None or not edits:
            return
        row.update(**edits)
        has_room_again = before.over_budget and edits.get("budget", 0) > before.admitted
        if has_room_again:
            row.update(over_budget=False)
        if has_room_again or edits.get("follow_external"):
            chores.ask([site_id], Chore.Kind.FIND_LINKS)
        if edits.keys() & {"include", "exclude"}:
            chores.ask([site_id], Chore.Kind.APPLY_PATTERNS)


def may_fetch(site: Site, address: str) -> bool:
    url = Url.objects.filter(id=id_of(address)).first()
    is_barred = url and (url.state == State.BANNED or url.reason == "removed_by_owner")
    return site.status == Status.ACTIVE and not is_barred


def fetch_now(site: Site, address: str) -> None:
    with bulk.writing():
        sites.request(site, address, Kind.PAGE)
        schedule.retry(site)


def _move(site_ids: Collection[int], statuses: Collection[str], to: Status) -> list[Site]:
    rows = Site.objects.filter(id__among=site_ids, status__in=statuses)
    moved = list(rows)
    rows.update(status=to)
    return moved
