from datetime import datetime
from typing import Any

from django.core.management.base import CommandParser

from portal.frontier.models import State
from portal.operations import command
from portal.pipeline.inspection import inspect


class Command(command.PortalCommand):
    help = "Say what became of a URL, and why."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("url", metavar="URL")
        command.add_json_option(parser)

    def handle(self, url: str, **options: Any) -> None:
        found = inspect(command.typed_url(url))
        facts = {
            "url": found.url,
            "state": found.state,
            "reason": found.reason,
            "crawled_at": _time(found.crawled_at),
            "next_crawl_at": _time(found.next_crawl_at),
            "duplicate_of": found.target if found.state == State.DUPLICATE else None,
            "redirects_to": found.target if found.state == State.REDIRECT else None,
            "pagerank": found.page.pagerank if found.page else None,
            "flags": found.flags,
        }
        if options["json"]:
            return self.say_json(facts)
        for name, value in facts.items():
            if value:
                shown = ", ".join(value) if isinstance(value, list) else value
                self.say(f"{name.replace('_', ' '):14} {shown}")
        return None


def _time(at: datetime | None) -> str | None:
    return f"{at:%Y-%m-%dT%H:%M:%SZ}" if at else None
