import gc
import os
import warnings
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management.base import CommandParser
from django.db import connections

from portal.celery import app
from portal.operations import command

# One process can read while another indexes. Beyond a few, they queue for the write lock.
DEFAULT_PROCESSES = min(max(os.cpu_count() or 1, 2), 4)


class Command(command.PortalCommand):
    help = "Run a Celery worker alone: it reads what was fetched, and updates the indexes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--processes",
            type=command.positive_integer,
            default=DEFAULT_PROCESSES,
            metavar="N",
            help="default: %(default)s",
        )

    def handle(self, processes: int, **options: Any) -> None:
        # Celery's warning about root is for pickled messages, and only JSON is accepted.
        warnings.filterwarnings("ignore", category=SecurityWarning)
        app.loader.import_default_modules()
        connections.close_all()
        gc.freeze()  # the pool's processes then share what is loaded
        worker = app.Worker(
            concurrency=processes,
            quiet=True,
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
        )
        worker.start()
