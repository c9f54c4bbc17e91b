from importlib import import_module
from typing import Any

from django.core.management.base import CommandParser

from portal.operations import command


class Command(command.PortalCommand):
    help = "Run a crawler alone: it fetches what is due, and stores it for the workers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--runs-only", action="store_true", help="keep to the sites of running `crawl` commands"
        )

    def handle(self, runs_only: bool, **options: Any) -> None:
        # This process becomes the Scrapy project, which the portal otherwise knows nothing of.
        import_module("crawler.process").run(of_runs_only=runs_only)
