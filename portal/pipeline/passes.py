"""The passes over the whole corpus: how each is cut up, mapped and reduced.

Any step may be cut short and run again, and holds only a chunk of pages in memory.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple, cast

from portal.corpus import lexicon, repository
from portal.corpus.models import Arrival, Page
from portal.corpus.models.lexicon import Uncounted
from portal.index import engines, rebuilding, sources
from portal.index.opensearch.building import ManyWriters
from portal.pipeline import stages
from portal.pipeline.models import Pass, Span
from portal.runtime import bulk

Ranges = list[tuple[int, int]]


class Steps(NamedTuple):
    cut: Callable[[int], Ranges]  # into about so many ranges of page ids
    map: Callable[[Span], None]
    reduce: Callable[[Pass], None]


def _even_ranges(parts: int) -> Ranges:
    """Ids are hashes, so equal ranges hold about as many pages."""
    edges = [2**63 * part // parts for part in range(parts + 1)]
    return [(first, end - 1) for first, end in pairwise(edges)]


def _chunks(span: Span) -> Iterator[list[int]]:
    """A span's page ids. Each chunk that was dealt with is taken off it."""
    pages = Page.objects.filter(pk__lte=span.last).order_by("pk").values_list("pk", flat=True)
    chunk = list(pages.filter(pk__gte=span.first)[: sources.CHUNK])
    while chunk:
        yield chunk
        chunk = list(pages.filter(pk__gt=chunk[-1])[: sources.CHUNK])
        with bulk.writing():
            if chunk and not Span.objects.filter(pk=span.pk).update(first=chunk[0]):
                return  # the pass was given up


def _index(span: Span) -> None:
    engine = cast(ManyWriters, engines.current())
    for chunk in _chunks(span):
        engine.fill(span.whole.build, sources.entries(sources.load(chunk)))


def _switch_index(whole: Pass) -> None:
    cast(ManyWriters, engines.current()).switch_to(whole.build)
    rebuilding.record_build()


def _extract(span: Span) -> None:
    unread = Arrival.objects.filter(again=True, worker=None)
    for chunk in _chunks(span):
        repository.read_again(chunk)
        while unread.exists():  # so that the queue never holds more than a few chunks
            stages.read_batch()


def _uncounted_ranges(parts: int) -> Ranges:
    """Those of an interrupted recount, or else of a new one."""
    if not Uncounted.objects.exists():
        lexicon.start_recount(parts)
    return list(Uncounted.objects.values_list("first", "last"))


def _recount(span: Span) -> None:
    for uncounted in Uncounted.objects.filter(last=span.last):
        lexicon.recount(uncounted.pk)


STEPS: dict[str, Steps] = {
    Pass.Kind.POSTINGS: Steps(_even_ranges, _index, _switch_index),
    Pass.Kind.EXTRACTION: Steps(_even_ranges, _extract, lambda _: stages.settle()),
    Pass.Kind.LEXICON: Steps(_uncounted_ranges, _recount, lambda _: lexicon.merge(everything=True)),
}
