import os
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from portal.operations import command, listening, supervisor

DEFAULT_PROCESSES = min(os.cpu_count() or 1, 4)
THREADS = 4  # in each process, so that a slow request does not hold up the searches


class Command(command.PortalCommand):
    help = "Run the web server alone."

    def add_arguments(self, parser: CommandParser) -> None:
        command.add_port_option(parser)
        parser.add_argument(
            "--processes",
            type=command.positive_integer,
            default=DEFAULT_PROCESSES,
            metavar="N",
            help="default: %(default)s",
        )

    def handle(self, port: int, processes: int, **options: Any) -> None:
        listening.check_free(port)
        if not supervisor.is_child():
            self.say(f"Boréal is at {listening.address(port)}/")
        connections.close_all()
        Granian(
            "portal.wsgi:application",
            address=settings.BIND,
            port=port,
            interface=Interfaces.WSGI,
            workers=processes,
            blocking_threads=THREADS,
            blocking_threads_idle_timeout=600,  # a thread keeps its database connection
            log_level=LogLevels.error,
            respawn_failed_workers=True,
            workers_kill_timeout=1,
        ).serve()
