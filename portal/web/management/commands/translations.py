from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser


class Command(BaseCommand):
    help = "Brings the French catalogues up to date with the code and templates, and compiles them."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("labels", nargs="*", metavar="APP", help="every app if none is named")

    def handle(self, *args: Any, labels: list[str], **options: Any) -> None:
        try:
            from portal.web import catalogues
        except ModuleNotFoundError as error:
            raise CommandError("Babel is missing: `./run test` installs it.") from error

        apps = {app.label: app for app in catalogues.own_apps()}
        if unknown := set(labels) - set(apps):
            raise CommandError(f"No app {', '.join(unknown)}. The apps are {', '.join(apps)}.")
        problems = []
        for app in (apps[label] for label in labels or apps):
            catalogue = catalogues.current(app)
            for file, content in catalogues.files(app, catalogue).items():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            problems += [f"{app.label}: {text}" for text in catalogues.problems(app, catalogue)]
        if problems:
            raise CommandError("\n".join(["Edit the .po files, then run this again.", *problems]))
