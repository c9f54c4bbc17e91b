from datetime import timedelta

import pytest
from django.utils import timezone

from portal.celery import app
from portal.corpus import lexicon
from portal.corpus.models import Arrival, Page, PageText
from portal.corpus.models.lexicon import Uncounted, Word
from portal.index import sources
from portal.pipeline import mapreduce, passes
from portal.pipeline.models import Pass, Span
from portal.runtime import processes
from portal.runtime.models import Process
from tests.support.corpus import add_texts
from tests.support.prose import prose


@pytest.fixture
def words(db):
    add_texts((f"http://p{n}.example/", f"Page {n}", prose(n, 30)) for n in range(24))
    return counted()


@pytest.fixture
def worker(monkeypatch):
    """Runs what is sent at once, in this process."""
    monkeypatch.setitem(app.conf, "task_always_eager", True)


def counted():
    return sorted(Word.objects.values_list("spelling", "pages"))


def let_silence_pass():
    Pass.objects.update(active_at=timezone.now() - mapreduce.SILENCE)


def is_done(whole):
    return Pass.objects.get(pk=whole.pk).done


@pytest.mark.parametrize("parts", [1, 3, 512])
def test_the_ranges_cover_every_id_once(parts):
    ranges = passes.STEPS[Pass.Kind.EXTRACTION].cut(parts)
    assert [first for first, _ in ranges] == [0, *(last + 1 for _, last in ranges[:-1])]
    assert (len(ranges), ranges[-1][1]) == (parts, 2**63 - 1)


def test_extraction_reads_every_stored_page_again_a_chunk_at_a_time(words, worker, monkeypatch):
    monkeypatch.setattr(sources, "CHUNK", 2)
    Page.objects.update(title="Stale")
    PageText.objects.update(digest=0)
    whole = mapreduce.start(Pass.Kind.EXTRACTION)
    mapreduce.send_passes()
    assert is_done(whole)
    assert set(Page.objects.values_list("title", flat=True)) == {f"Page {n}" for n in range(24)}
    assert not Arrival.objects.exists()


def test_a_pass_whose_messages_were_lost_is_sent_again_once_it_is_silent(words, worker):
    Word.objects.update(pages=99)
    whole = mapreduce.start(Pass.Kind.LEXICON)
    arrived = whole.spans.first().pk
    mapreduce.map_span(arrived)
    mapreduce.map_span(arrived)
    mapreduce.reduce_pass(whole.pk)
    mapreduce.send_passes()
    assert not is_done(whole)

    let_silence_pass()
    mapreduce.send_passes()
    assert is_done(whole)
    assert counted() == words


def test_a_pass_whose_reduce_alone_was_lost_is_reduced(words, worker):
    whole = mapreduce.start(Pass.Kind.LEXICON)
    for span in whole.spans.all():
        mapreduce.map_span(span.pk)
    let_silence_pass()
    mapreduce.send_passes()
    assert counted() == words


def test_a_span_is_left_to_its_worker_until_that_dies(words, worker):
    whole = mapreduce.start(Pass.Kind.LEXICON)
    elsewhere = Process.objects.create(name="elsewhere", role="worker")
    span = whole.spans.first()
    Span.objects.filter(pk=span.pk).update(worker=elsewhere)
    mapreduce.map_span(span.pk)
    mapreduce.send_passes()
    assert whole.spans.count() == whole.parts

    Process.objects.filter(name="elsewhere").update(seen_at=timezone.now() - timedelta(hours=1))
    processes.reap()
    mapreduce.send_passes()
    assert counted() == words


def test_a_recount_that_no_pass_is_seeing_to_is_taken_up_where_it_stopped(words, worker):
    lexicon.recount(lexicon.start_recount(3)[0])
    mapreduce.send_passes()
    assert Pass.objects.get().parts == 2
    assert not Uncounted.objects.exists()
    assert counted() == words


def test_a_fault_is_recorded_and_forgotten_when_a_later_try_succeeds(words, worker, monkeypatch):
    whole = mapreduce.start(Pass.Kind.LEXICON)
    with monkeypatch.context() as broken:
        broken.setattr(lexicon, "recount", lambda _: 1 / 0)
        mapreduce.send_passes()
    whole.refresh_from_db()
    assert (whole.done, whole.fault) == (False, "division by zero")
    assert whole.failing_since

    let_silence_pass()
    mapreduce.send_passes()
    whole.refresh_from_db()
    assert (whole.done, whole.fault, whole.failing_since) == (True, "", None)


def test_reindex_runs_its_chords_with_no_worker_and_no_server(portal, tmp_path):
    (tmp_path / "page.jsonl").write_text('{"url": "http://a.example/", "text": "narwhal tusk"}')
    portal.run("ingest", tmp_path / "page.jsonl")
    portal.run("reindex", "--extract", "--lexicon")
    assert portal.rows("SELECT kind FROM pipeline_pass WHERE done ORDER BY 1") == [
        ("extraction",),
        ("lexicon",),
    ]
    assert portal.rows("SELECT pages FROM corpus_word WHERE folded = 'narwhal'") == [(1,)]
    assert portal.found("narwhal") == ["http://a.example/"]
