import textwrap
from typing import Any

from django.core.management.base import CommandError, CommandParser

from portal.operations import command
from portal.pipeline import stages
from portal.search import service
from portal.search.language import QueryTooLongError
from portal.search.request import SearchRequest
from portal.search.views.api import as_json


class Command(command.PortalCommand):
    help = "Print the first results of a search."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("words", nargs="+", metavar="QUERY")
        command.add_json_option(parser)

    def handle(self, words: list[str], **options: Any) -> None:
        try:
            stages.repair_index()
            answer = as_json(service.search(SearchRequest(" ".join(words))))
        except QueryTooLongError as error:
            raise CommandError(str(error)) from None
        if options["json"]:
            return self.say_json(answer)
        self.say(f"{answer['total']:,} result{'' if answer['total'] == 1 else 's'}")
        if answer["suggestion"]:
            self.say(f"Did you mean: {answer['suggestion']}")
        if folders := [f"{folder['label']} ({folder['count']})" for folder in answer["folders"]]:
            self.say(textwrap.fill(f"Folders: {', '.join(folders)}", 100))
        for number, result in enumerate(answer["results"], 1):
            self.say(f"\n{number:2}. {result['title']}")
            self.say(f"    {result['url']}  ({result['crawled_at'][:10]})")
            self.say(textwrap.indent(textwrap.fill(result["snippet"], 96), "    "))
        return None
