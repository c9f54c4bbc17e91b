"""Running a pass as a Celery chord: a group of maps, one for each span, and then its reduce.

What is left to do stays in the database. If messages or results are lost, or a worker dies, the
pass falls silent, and what is left of it is sent as a new chord.
"""

import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from celery import chord, group
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from portal.celery import app
from portal.corpus.models import Page
from portal.corpus.models.lexicon import Uncounted
from portal.index.engine import EngineUnavailableError
from portal.pipeline.models import Pass, Span
from portal.pipeline.passes import STEPS
from portal.runtime import bulk, processes
from portal.runtime.wake import wake

PAGES_PER_SPAN = 1000
FEWEST_SPANS = 4
MOST_SPANS = 512  # and so messages; a larger corpus has longer spans
SILENCE = timedelta(seconds=5)  # with no span in hand for so long, a pass is sent again

logger = logging.getLogger(__name__)


def start(kind: Pass.Kind, *, build: str = "", owner: str | None = None) -> Pass:
    """Begin a pass, in place of any other of its kind."""
    parts = min(max(math.ceil(Page.objects.count() / PAGES_PER_SPAN), FEWEST_SPANS), MOST_SPANS)
    with bulk.writing():
        Pass.objects.filter(kind=kind).delete()
        ranges = STEPS[kind].cut(parts)
        whole = Pass.objects.create(kind=kind, build=build, owner_id=owner, parts=len(ranges))
        Span.objects.bulk_create(Span(whole=whole, first=a, last=b) for a, b in ranges)
        wake("send_passes")
    return whole


@app.task(name="send_passes")
def send_passes() -> None:
    unfinished = Pass.objects.filter(done=False)
    with bulk.writing():
        # A backup that was made during a recount brings back its ranges, but no pass.
        if Uncounted.objects.exists() and not unfinished.filter(kind=Pass.Kind.LEXICON).exists():
            start(Pass.Kind.LEXICON)
        now = timezone.now()
        in_hand = Span.objects.filter(worker__isnull=False).values("whole")
        silent = unfinished.filter(Q(active_at=None) | Q(active_at__lt=now - SILENCE))
        pass_ids = list(silent.exclude(pk__in=in_hand).values_list("pk", flat=True))
        Pass.objects.filter(pk__in=pass_ids).update(active_at=now)
    for pass_id in pass_ids:
        spans = Span.objects.filter(whole=pass_id).values_list("pk", flat=True)
        chord(group([map_span.si(span_id) for span_id in spans]), reduce_pass.si(pass_id)).delay()


@app.task(name="map_span", ignore_result=False)  # a chord counts the results of its group
def map_span(span_id: int) -> None:
    row, me = Span.objects.filter(pk=span_id), processes.current()
    with bulk.writing():
        # A process runs one task at a time: if the span is its own, it failed to let go of it.
        claimed = row.filter(Q(worker=None) | Q(worker=me)).update(worker=me)
        span = row.select_related("whole").first()
    if not claimed or span is None:
        return
    with _noting_faults(span.whole):
        STEPS[span.whole.kind].map(span)
        with bulk.writing():
            row.delete()


@app.task(name="reduce_pass")
def reduce_pass(pass_id: int) -> None:
    mapped = Pass.objects.filter(pk=pass_id, done=False, spans=None)
    with processes.lease(f"reducing {pass_id}") as granted:
        if granted and (whole := mapped.first()):
            with _noting_faults(whole):
                STEPS[whole.kind].reduce(whole)
                with bulk.writing():
                    Pass.objects.filter(pk=pass_id).update(done=True)


@contextmanager
def _noting_faults(whole: Pass) -> Iterator[None]:
    """A step that fails is left for the next chord, and whoever waits can read why."""
    fault, since = "", None
    try:
        yield
    except Exception as error:
        expected = isinstance(error, EngineUnavailableError)
        logger.warning("A step of the %s failed: %s", whole.kind, error, exc_info=not expected)
        fault, since = str(error) or repr(error), Coalesce("failing_since", timezone.now())
    with bulk.writing():
        whole.spans.filter(worker=processes.current()).update(worker=None)
        Pass.objects.filter(pk=whole.pk).update(
            active_at=timezone.now(), fault=fault, failing_since=since
        )
