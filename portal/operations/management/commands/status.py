from typing import Any

from django.core.management.base import CommandParser

from portal.corpus.models import Arrival, Change
from portal.frontier.models import Site, Url
from portal.operations import command, runs
from portal.runtime import processes

ROLES = ("web", "crawler", "worker", "scheduler")


class Command(command.PortalCommand):
    help = "Count the pages in each state, the work that waits and the processes that run."

    def add_arguments(self, parser: CommandParser) -> None:
        command.add_json_option(parser)

    def handle(self, **options: Any) -> None:
        status = {
            "pages": runs.count_pages(Url.objects.all()),
            "sites": {
                name: Site.objects.filter(status=name).count() for name in Site.Status.values
            },
            "waiting": {
                "to_read": Arrival.objects.count(),
                "to_index": Change.objects.filter(can_wait__in=[False]).count(),
            },
            "processes": {role: len(processes.living(role)) for role in ROLES},
        }
        if options["json"]:
            return self.say_json(status)
        for heading, counts in status.items():
            self.say(heading.capitalize())
            for name, count in counts.items():
                self.say(f"  {name.replace('_', ' '):12}{count:>12,}")
        return None
