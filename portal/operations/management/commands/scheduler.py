import logging
import time
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, InterfaceError, connection
from django.utils import timezone

from portal.frontier.models import Url
from portal.operations import command, runs
from portal.operations.progress import tally
from portal.pipeline.sweep import Sweeper
from portal.runtime import marks, processes

ROUND_SECONDS = 1.5
LOG_EVERY = timedelta(seconds=30)

logger = logging.getLogger(__name__)


class Command(command.PortalCommand):
    help = "Run the scheduler alone: it starts recurring jobs, and sends again what was lost."

    def handle(self, **options: Any) -> None:
        processes.join("scheduler")
        sweeper = Sweeper()
        self._logged_at = timezone.now()
        while True:
            try:
                sweeper.resend()
                sweeper.start_recurring_jobs()
                self._log_progress()
            except (DatabaseError, InterfaceError, OSError) as error:
                logger.error("The scheduler waits for the database: %s", error)
                connection.close()
            time.sleep(ROUND_SECONDS)

    def _log_progress(self) -> None:
        now = timezone.now()
        if now - self._logged_at >= LOG_EVERY:
            if marks.latest()[marks.Event.READ] > self._logged_at:
                logger.info("Pages: %s.", tally(runs.count_pages(Url.objects.all())))
            self._logged_at = now
