from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from portal.corpus import repository
from portal.corpus.models import Arrival
from portal.extraction.archives import read_archive
from portal.extraction.document import Fault, Record
from portal.frontier.models import Url
from portal.operations import command, runs
from portal.operations.jobs import Job
from portal.operations.progress import Progress, tally
from portal.pipeline import ingestion
from portal.runtime import processes

BATCH_RECORDS = 256
BATCH_BYTES = 8_000_000
MOST_UNREAD = 3000  # enough to keep the workers busy, and no more than the file has to be copied
MOST_FAULTS_SHOWN = 1000


class Command(command.PortalCommand):
    help = "Load WARC files, or JSON Lines of url, title and text. Nothing is fetched for them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, files: list[Path], **options: Any) -> None:
        for file in files:
            if not file.is_file():
                raise CommandError(f"{file} is not a file.")
        self.loaded = self.faults = 0
        self.unreadable: list[Path] = []
        processes.join("ingest")
        with Job(worker=[]) as job, Progress(lambda: f"{self.loaded:,} records read") as progress:
            for batch in self._batches(files):
                ingestion.store(batch)
                self.loaded += len(batch)
                job.tend(progress.show)
                job.wait_while(lambda: repository.waiting() > MOST_UNREAD, progress.show)
            job.finish(Arrival.objects.filter(response__ingested=True).exists, progress.show)
        skipped = f", {self.faults:,} skipped" if self.faults else ""
        self.say(f"Loaded {self.loaded:,} records in {progress.seconds:.1f} s{skipped}.")
        self.say(f"The portal has {tally(runs.count_pages(Url.objects.all()))}.")
        if self.unreadable or (self.faults and not self.loaded):
            raise CommandError(f"Nothing could be loaded from {(self.unreadable or files)[0]}.")

    def _batches(self, files: list[Path]) -> Iterator[list[Record]]:
        batch: list[Record] = []
        size = 0
        for file in files:
            for entry in read_archive(file):
                if isinstance(entry, Fault):
                    self._report(file, entry)
                    continue
                batch.append(entry)
                size += len(entry.body)
                if len(batch) >= BATCH_RECORDS or size >= BATCH_BYTES:
                    yield batch
                    batch, size = [], 0
        if batch:
            yield batch

    def _report(self, file: Path, fault: Fault) -> None:
        if not fault.place:
            self.unreadable.append(file)
        self.faults += 1
        if self.faults <= MOST_FAULTS_SHOWN:
            self.note(f"{', '.join(filter(None, [str(file), fault.place]))}: {fault.message}")
