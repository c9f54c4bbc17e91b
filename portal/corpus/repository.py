"""The repository of responses, and the queue of those that wait to be read."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import F
from django.db.models.functions import Length
from django.utils import timezone

from portal.corpus.models import Arrival, Page, Response
from portal.frontier.models import Url
from portal.runtime import bulk, processes
from portal.runtime.wake import wake_reader

BATCH_RESPONSES = 128
BATCH_BYTES = 900_000  # compressed: about a second of reading


@dataclass(slots=True)
class Fetched:
    """The outcome of one visit."""

    url_id: int
    fetched_at: datetime
    status: int = 0
    headers: dict[str, str] = field(default_factory=dict)
    compressed: bytes = b""
    problem: str = ""
    detail: str = ""


def store(batch: Sequence[Fetched], *, ingested: bool = False) -> None:
    """Keep responses and wake a worker. A visited URL is not due again until it has been read."""
    fields = ["url", "fetched_at", "status", "headers", "compressed", "problem", "detail"]
    with bulk.writing():
        urls = Url.objects.filter(id__among={fetched.url_id for fetched in batch})
        present = set(urls.values_list("id", flat=True))  # a site may have been deleted since
        rows = [
            (
                f.url_id,
                f.fetched_at,
                f.status,
                f.headers,
                f.compressed,
                f.problem,
                f.detail,
                ingested,
            )
            for f in batch
            if f.url_id in present
        ]
        last = Response.objects.order_by("-id").values_list("id", flat=True).first() or 0
        bulk.insert(Response, [*fields, "ingested"], rows)
        _enqueue(Response.objects.filter(id__gt=last).values_list("id", flat=True), again=False)
        if not ingested:
            urls.update(due_at=None)


def read_again(url_ids: Collection[int]) -> None:
    """Send stored pages through the stages again, without fetching them."""
    for chunk in bulk.chunks(url_ids, 5000):
        with bulk.writing():
            stored = Page.objects.filter(pk__among=chunk, response__isnull=False)
            _enqueue(stored.values_list("response", flat=True), again=True)


def _enqueue(response_ids: Iterable[int], *, again: bool) -> None:
    now = timezone.now()
    rows = [(response_id, now, again) for response_id in response_ids]
    bulk.insert(Arrival, ["response", "arrived_at", "again"], rows, key=["response"])
    if rows:
        wake_reader()


def waiting() -> int:
    """How many fresh responses no worker has taken yet."""
    return Arrival.objects.filter(again=False, worker=None).count()


def claim() -> list[Arrival]:
    """Take the next batch for this process, with at most one response for each URL."""
    unclaimed = Arrival.objects.filter(worker=None).order_by("again", "pk")
    if not unclaimed.exists():
        return []
    worker = processes.current()
    with bulk.writing():
        chosen: dict[int, int] = {}
        room = BATCH_BYTES
        sizes = unclaimed.values_list("pk", "response__url", Length("response__compressed"))
        for response_id, url_id, size in sizes[:BATCH_RESPONSES]:
            if room > 0 and chosen.setdefault(url_id, response_id) == response_id:
                room -= size
        batch = Arrival.objects.filter(pk__among=chosen.values())
        batch.update(worker=worker, attempts=F("attempts") + 1)
    return list(batch.select_related("response__url__site").order_by("pk"))


def release(arrivals: Iterable[Arrival]) -> None:
    """Give back a batch that could not be filed."""
    with processes.letting_go():
        Arrival.objects.filter(pk__among=[arrival.pk for arrival in arrivals]).update(worker=None)


def discard(response_ids: Collection[int]) -> None:
    if response_ids:
        Arrival.objects.filter(pk__among=response_ids).delete()
        bulk.delete(Response.objects.filter(id__among=response_ids))
