from typing import Any

from django.core.management.base import CommandError, CommandParser

from portal.frontier.models import Site
from portal.operations import command, runs
from portal.operations.jobs import Job
from portal.operations.progress import Progress, tally
from portal.runtime import processes


class Command(command.PortalCommand):
    help = "Crawl sites, and end when nothing is due and all is searchable."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "urls", nargs="*", metavar="URL", help="a site, from this folder down (default: all)"
        )
        command.add_delay_option(parser)
        parser.add_argument(
            "--max-pages", type=command.positive_integer, metavar="N", help="fetch at most N pages"
        )
        parser.add_argument(
            "--refresh", action="store_true", help="make all pages and robots.txt due now"
        )
        parser.add_argument(
            "--follow-external",
            action="store_true",
            help="follow links to other sites, and take a few pages of each",
        )

    def handle(self, urls: list[str], **options: Any) -> None:
        start_urls = list(dict.fromkeys(map(command.typed_url, urls)))
        if not start_urls and not Site.objects.filter(status=Site.Status.ACTIVE).exists():
            raise CommandError("Name a site to crawl, such as https://example.org/")
        processes.join("crawl")
        with Job(crawler=["--runs-only"], worker=[]) as job:
            chosen = {o: options[o] for o in ("delay", "max_pages", "refresh", "follow_external")}
            run = runs.start(start_urls, **chosen)

            def describe() -> str:
                lines = [tally(runs.count_pages(runs.urls_of(run))), *runs.setbacks(run)]
                return command.printable("\n".join(lines[:6]))

            with Progress(describe) as progress:
                job.finish(lambda: runs.is_busy(run), progress.show)
        self.say(f"Done in {progress.seconds:.1f} s: {tally(runs.count_pages(runs.urls_of(run)))}.")
        for remark in runs.remarks(run, start_urls):
            self.say(remark)
