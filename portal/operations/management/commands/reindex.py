from datetime import timedelta
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils import timezone

from portal.corpus.models import Arrival
from portal.index import engines, rebuilding
from portal.index.opensearch.building import ManyWriters
from portal.operations import command
from portal.operations.jobs import Job
from portal.operations.progress import Progress
from portal.pipeline import mapreduce
from portal.pipeline.leases import INDEXER_LEASE, SETTLING_LEASE
from portal.pipeline.models import Pass
from portal.runtime import processes

PATIENCE = timedelta(minutes=1)  # with a pass whose every step fails


class Command(command.PortalCommand):
    help = "Rebuild the posting lists from the database, beside the live ones. Nothing is fetched."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--extract",
            action="store_true",
            help="first read every stored page again: text, links, copies and spam signals",
        )
        parser.add_argument(
            "--lexicon",
            action="store_true",
            help="also count again the words that spelling and completion draw on",
        )

    def handle(self, extract: bool, lexicon: bool, **options: Any) -> None:
        processes.join("reindex")
        needs_worker = extract or lexicon or isinstance(engines.current(), ManyWriters)
        job = Job(worker=[]) if needs_worker else Job()
        with processes.lease("reindex", wait=True), job:
            if extract:
                _see_through(job, mapreduce.start(Pass.Kind.EXTRACTION), "Reading the stored pages")
                job.finish(Arrival.objects.filter(again=True).exists, lambda: None)
                self.say("The stored pages are read again.")
            if lexicon:
                _see_through(job, mapreduce.start(Pass.Kind.LEXICON), "Counting words")
                self.say("The lexicon is counted again.")
            _rebuild_postings(job)
        self.say("The posting lists are rebuilt.")


def _rebuild_postings(job: Job) -> None:
    engine = engines.current()
    # Changes wait meanwhile, or they would reach the old index alone. So does settling, in which
    # a worker that the pass needs would stand waiting for the indexer's lease.
    with processes.lease(SETTLING_LEASE, wait=True), processes.lease(INDEXER_LEASE, wait=True):
        if isinstance(engine, ManyWriters):
            build, me = engine.begin_build(), processes.current()
            whole = mapreduce.start(Pass.Kind.POSTINGS, build=build, owner=me)
            _see_through(job, whole, "Indexing")
        else:
            rebuilding.rebuild()


def _see_through(job: Job, whole: Pass, doing: str) -> None:
    def is_going_on() -> bool:
        now = Pass.objects.filter(pk=whole.pk).first()
        if now is None:
            raise CommandError("This command lost the database for too long. Run it again.")
        if now.failing_since and timezone.now() - now.failing_since > PATIENCE:
            raise CommandError(f"{doing} failed, and nothing is lost. {now.fault}")
        return not now.done

    def describe() -> str:
        return f"{doing}: {1 - whole.spans.count() / whole.parts:.0%}"

    with Progress(describe) as progress:
        job.wait_while(is_going_on, progress.show)
