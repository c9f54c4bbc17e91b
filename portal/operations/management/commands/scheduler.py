import logging
import time
from typing import Any

from django.db import DatabaseError, InterfaceError, connection

from portal.operations import command
from portal.pipeline.sweep import Sweeper
from portal.runtime import processes

ROUND_SECONDS = 1.5

logger = logging.getLogger(__name__)


class Command(command.PortalCommand):
    help = "Run the scheduler alone: it starts recurring jobs, and sends again what was lost."

    def handle(self, **options: Any) -> None:
        processes.join("scheduler")
        sweeper = Sweeper()
        while True:
            try:
                sweeper.resend()
                sweeper.start_recurring_jobs()
            except (DatabaseError, InterfaceError) as error:
                logger.error("The scheduler waits for the database: %s", error)
                connection.close()
            time.sleep(ROUND_SECONDS)
