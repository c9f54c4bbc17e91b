from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from portal.corpus.models import Arrival, Change
from portal.index import rebuilding
from portal.operations import backups, command
from portal.operations.jobs import Job
from portal.operations.progress import Progress
from portal.pipeline.leases import INDEXER_LEASE
from portal.runtime import bulk, processes
from portal.runtime.models import Process


class Command(command.PortalCommand):
    help = "Bring a backup back, and end when it is searchable."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the sites and accounts that are here"
        )

    def handle(self, file: Path, overwrite: bool, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"{file} is not a file.")
        if backups.holds_data() and not overwrite:
            raise CommandError("This portal has sites or accounts. --overwrite replaces them.")
        if roles := {
            process.role for process in Process.objects.all() if processes.is_alive(process)
        }:
            raise CommandError(f"Stop the portal first. Still running: {', '.join(sorted(roles))}.")
        try:
            pages = backups.restore(file)
        except (backups.BackupError, OSError) as error:
            raise CommandError(str(error)) from None
        processes.join("restore")
        with processes.lease(INDEXER_LEASE, wait=True):
            last = Change.objects.order_by("-id").values_list("id", flat=True).first() or 0
            rebuilding.rebuild()
            bulk.delete(Change.objects.filter(id__lte=last))
        # A backup made during a crawl holds responses that were still to be read.
        with Job(worker=[]) as job, Progress(lambda: "finishing what was under way") as progress:
            job.finish(Arrival.objects.exists, progress.show)
        self.say(f"Restored {pages:,} pages from {file}.")
