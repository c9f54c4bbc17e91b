from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from portal.operations import backups, command


class Command(command.PortalCommand):
    help = "Save pages, sites, decisions, accounts and clicks in one file, while the portal runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, file: Path, **options: Any) -> None:
        if file.resolve() == settings.DATABASES["default"]["NAME"]:
            raise CommandError(f"{file} is the database itself: choose another name.")
        try:
            pages = backups.save(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.say(f"Saved {pages:,} pages to {file} ({file.stat().st_size / 1e6:,.1f} MB).")
