from typing import Any

from portal.index import rebuilding
from portal.operations import command
from portal.pipeline import stages
from portal.runtime import processes


class Command(command.PortalCommand):
    help = "Rebuild the posting lists from the database, beside the live ones. Nothing is fetched."

    def handle(self, **options: Any) -> None:
        processes.join("reindex")
        with processes.lease(stages.INDEXER_LEASE, wait=True):
            rebuilding.rebuild()
        self.say("The posting lists are rebuilt.")
